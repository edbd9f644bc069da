package dev.execbench.executors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Executor;
import dev.execbench.exec.Input;
import dev.execbench.exec.Limits;
import dev.execbench.exec.Program;
import dev.execbench.exec.Status;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** Tests that run once for each {@link Box}, on one worker, so that checks follow each other. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SandboxTestBase {
  @Parameter Box box;
  LocalExecutors executors;
  Executor python;

  @BeforeParameterizedClassInvocation
  void start(Box box) {
    executors = box.builder().workers(1).build();
    python = executors.get("python");
  }

  @AfterParameterizedClassInvocation
  void stop() {
    executors.close();
  }

  Execution run(String source, String... arguments) throws InterruptedException {
    return python.run(Program.builder(source).arguments(List.of(arguments)).build(), Input.none());
  }

  Execution run(String source, Limits.Builder limits) throws InterruptedException {
    return python.run(Program.of(source), Input.none().withLimits(limits.build()));
  }

  /** What a program that must end well prints. */
  String output(String source, String... arguments) throws InterruptedException {
    Execution execution = run(source, arguments);
    assertThat(execution.status()).as(execution.stderr().text()).isEqualTo(Status.OK);
    return execution.stdout().text().strip();
  }

  static Limits.Builder cpu(int millis) {
    return Limits.builder().cpuTime(Duration.ofMillis(millis));
  }

  /** The processes, whoever their parent, that have {@code marker} in their command line. */
  static List<ProcessHandle> marked(String marker) {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains(marker))
        .toList();
  }

  /** A bounded time for {@code sleep}, by which a test can find its own processes. */
  static String uniqueSleep() {
    return "40." + Long.toUnsignedString(System.nanoTime());
  }

  static void eventually(String what, Callable<Boolean> condition) throws Exception {
    for (int i = 0; i < 600 && !condition.call(); i++) {
      Thread.sleep(50);
    }
    assertThat(condition.call()).as(what).isTrue();
  }
}
