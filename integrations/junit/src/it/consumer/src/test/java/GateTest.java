import static dev.execbench.junit.ExecBenchAssertions.assertThat;
import static org.assertj.core.api.Assertions.*;

import dev.execbench.junit.Baseline;
import dev.execbench.junit.ExecBenchExtension;
import dev.execbench.junit.TaskTests;
import dev.execbench.model.ModelAdapter;
import dev.execbench.result.Results;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.cruxeval.CruxEval;
import dev.execbench.task.SuiteOptions;
import java.nio.file.Path;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

class GateTest {
  static final AtomicInteger CALLS = new AtomicInteger();
  static final CyclicBarrier ALL_THREE = new CyclicBarrier(3);

  @RegisterExtension
  static final ExecBenchExtension BENCH =
      ExecBenchExtension.evaluating(
          CruxEval.inputPrediction(SuiteOptions.builder().starter(true).build()),
          run -> run.model(ModelAdapter.of("assistant", GateTest::counted)).samples(2));

  static String counted(String prompt) {
    CALLS.incrementAndGet();
    return Assistant.complete(prompt);
  }

  /** Passes only if the tests do run in parallel, and sends them for the results together. */
  @BeforeEach
  void meet() throws Exception {
    ALL_THREE.await(60, TimeUnit.SECONDS);
  }

  @Test
  void hasNotRegressed(Results results) {
    Baseline baseline = Baseline.at(Path.of("src/test/baseline.json"));
    assertThat(results).score(PassAtK.of(1)).hasNotRegressedFrom(baseline);
  }

  @Test
  void paysOnce(Results results) {
    assertThat(CALLS).hasValue(2 * results.tasks().size());
  }

  @TestFactory
  Stream<DynamicTest> eachTask(Results results) {
    return TaskTests.of(results.where(task -> !task.id().equals("starter/rotate")));
  }
}
