package dev.execbench.executors.judge;

import com.google.common.base.Ascii;
import dev.execbench.error.ExecutorException;
import dev.execbench.exec.Execution;
import dev.execbench.exec.Input;
import dev.execbench.exec.Limits;
import dev.execbench.exec.Prepared;
import dev.execbench.exec.Status;
import dev.execbench.value.Bytes;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** A checker that is a program of the user's, as {@link Checker#program} describes it. */
record ProgramChecker(Prepared checker) implements Checker {
  private static final Limits LIMITS =
      Limits.builder().cpuTime(Duration.ofSeconds(10)).memoryBytes(1 << 30).build();

  @Override
  public Optional<String> mismatch(Bytes input, Bytes expected, Bytes actual)
      throws InterruptedException {
    Map<String, Bytes> files =
        Map.of("input.txt", input, "output.txt", actual, "answer.txt", expected);
    Execution run = checker.run(Input.none().withFiles(files).withLimits(LIMITS));
    if (run.status() == Status.OK) {
      return Optional.empty();
    }
    String words = (run.stdout().text() + run.stderr().text()).strip();
    if (run.status() == Status.RUNTIME_ERROR
        && run.exitCode() < 128
        && words.regionMatches(true, 0, "wrong", 0, 5)) {
      return Optional.of(Ascii.truncate(words, 300, "..."));
    }
    throw new ExecutorException(
        "The checker gave no verdict ("
            + run.detail()
            + "): "
            + Ascii.truncate(words, 1000, "..."));
  }
}
