package dev.execbench.examples;

import static dev.execbench.junit.ExecBenchAssertions.assertThat;

import dev.execbench.Evaluation;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.junit.Baseline;
import dev.execbench.junit.ExecBenchExtension;
import dev.execbench.junit.TaskTests;
import dev.execbench.model.ModelAdapter;
import dev.execbench.result.Results;
import dev.execbench.scoring.PassAtK;
import dev.execbench.task.Suite;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Several gates on one evaluation. */
class ReleaseGateTest {
  static final Suite SUITE = MyClient.STARTER;
  static final ModelAdapter MODEL = ModelAdapter.of("assistant-v7", new MyClient(SUITE)::complete);

  @RegisterExtension
  static final ExecBenchExtension BENCH =
      ExecBenchExtension.evaluating(SUITE, run -> run.model(MODEL).samples(5));

  @Test
  void hasNotRegressed(Results results) {
    Baseline baseline = Baseline.at(Path.of("src/test/baseline.json"));
    assertThat(results).score(PassAtK.of(1)).hasNotRegressedFrom(baseline);
  }

  @Test
  void knowsTheBasics(Results results) {
    assertThat(results).passesTasks("starter/add-one", "starter/sum");
    assertThat(results).where("length", "short").score(PassAtK.of(1)).isConfidentlyAbove(0.4);
  }

  @TestFactory
  Stream<DynamicTest> getsEveryListRight(Results results) {
    return TaskTests.of(results.where("returns", "list"));
  }

  @Test
  void beatsGuessing(Results results, ExecutorSet executors) throws InterruptedException {
    ModelAdapter guess = ModelAdapter.of("guess", prompt -> "[ANSWER]0[/ANSWER]");
    Results guessed = Evaluation.of(SUITE).model(guess).executors(executors).run();
    assertThat(results).score(PassAtK.of(1)).isBetterThan(guessed);
  }
}
