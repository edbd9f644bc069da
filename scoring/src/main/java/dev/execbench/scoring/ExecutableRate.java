package dev.execbench.scoring;

import dev.execbench.exec.Status;
import dev.execbench.result.Attempt;
import dev.execbench.result.Reason;
import dev.execbench.result.Step;
import dev.execbench.result.Verdict;
import java.util.OptionalDouble;

/**
 * The share of steps whose code ran to its end, right or wrong; between 0 and 1, and unavailable
 * without tasks (Zhang et al., 2024, "CIBench"). Immutable.
 *
 * <p>A step or an attempt that gave no code to run is a miss, so that silence cannot raise the
 * rate. An attempt that was judged right or wrong without a process, as a literal is, is a hit.
 */
public final class ExecutableRate extends StepRate {
  private static final ExecutableRate INSTANCE = new ExecutableRate();

  private ExecutableRate() {}

  public static ExecutableRate of() {
    return INSTANCE;
  }

  @Override
  public String name() {
    return "executable-rate";
  }

  @Override
  protected OptionalDouble stepValue(Step step) {
    if (step.status().isPresent()) {
      return OptionalDouble.of(step.status().get() == Status.OK ? 1 : 0);
    }
    boolean neverRan = step.verdict().isPresent() && !judgedOnItsResult(step.verdict().get());
    return neverRan ? OptionalDouble.of(0) : OptionalDouble.empty();
  }

  @Override
  protected OptionalDouble valueWithoutSteps(Attempt attempt) {
    return OptionalDouble.of(judgedOnItsResult(attempt.verdict()) ? 1 : 0);
  }

  private static boolean judgedOnItsResult(Verdict verdict) {
    return verdict.passed() || verdict.reason() == Reason.WRONG_ANSWER;
  }
}
