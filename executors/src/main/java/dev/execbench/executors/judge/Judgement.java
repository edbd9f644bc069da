package dev.execbench.executors.judge;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.value.AutoValue;
import dev.execbench.result.Reason;
import java.util.List;
import java.util.Optional;

/** How a program did on its tests. Immutable. */
@AutoValue
public abstract class Judgement {
  Judgement() {}

  static Judgement of(List<TestResult> results) {
    checkArgument(!results.isEmpty(), "A judgement needs a result");
    return new AutoValue_Judgement(List.copyOf(results));
  }

  /** For the tests that ran, in order. A compile error is the one result. */
  public abstract List<TestResult> results();

  public final boolean passed() {
    return firstFailure().isEmpty();
  }

  /** {@code PASSED}, or the reason of the first failure. */
  public final Reason reason() {
    return firstFailure().map(TestResult::reason).orElse(Reason.PASSED);
  }

  public final Optional<TestResult> firstFailure() {
    return results().stream().filter(result -> !result.passed()).findFirst();
  }
}
