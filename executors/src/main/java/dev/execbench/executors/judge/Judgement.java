package dev.execbench.executors.judge;

import static com.google.common.base.Preconditions.checkArgument;

import dev.execbench.result.Reason;
import java.util.List;
import java.util.Optional;

/**
 * How a program did on its tests.
 *
 * @param results for the tests that ran, in order. A compile error is the one result.
 */
public record Judgement(List<TestResult> results) {
  public Judgement {
    checkArgument(!results.isEmpty(), "A judgement needs a result");
    results = List.copyOf(results);
  }

  public boolean passed() {
    return firstFailure().isEmpty();
  }

  /** {@code PASSED}, or the reason of the first failure. */
  public Reason reason() {
    return firstFailure().map(TestResult::reason).orElse(Reason.PASSED);
  }

  public Optional<TestResult> firstFailure() {
    return results.stream().filter(result -> !result.passed()).findFirst();
  }
}
