package dev.execbench.scoring;

import static com.google.common.base.Preconditions.checkArgument;

import dev.execbench.result.Outcome;
import dev.execbench.result.Results;
import dev.execbench.result.TaskResult;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The chance that at least one of k samples passes, averaged over tasks; between 0 and 1.
 * Immutable.
 *
 * <p>A task with n samples of which c pass has the unbiased estimate {@code 1 - C(n-c, k) / C(n,
 * k)} (Chen et al., 2021, "Evaluating Large Language Models Trained on Code"). Tasks may differ in
 * n. The score is unavailable if there is no task, or if any was given fewer than k samples. A task
 * that falls below k only through unfinished attempts is left out, and the score says that it is
 * incomplete.
 */
public final class PassAtK extends TaskMetric {
  private final int k;

  private PassAtK(int k) {
    this.k = k;
  }

  public static PassAtK of(int k) {
    checkArgument(k >= 1, "pass@k needs k of at least 1, not %s", k);
    return new PassAtK(k);
  }

  public int k() {
    return k;
  }

  /**
   * The estimate for one task, from plain counts of its samples.
   *
   * @throws IllegalArgumentException if there are fewer than k samples
   */
  public double estimate(int samples, int passed) {
    checkArgument(
        passed >= 0 && passed <= samples, "%s of %s samples cannot pass", passed, samples);
    checkArgument(samples >= k, "pass@%s needs at least %s samples, not %s", k, k, samples);
    if (k == 1) {
      return (double) passed / samples;
    }
    if (samples - passed < k) {
      return 1;
    }
    // The binomials overflow long before n = 10,000; their ratio, factor by factor, does not.
    double allFail = 1;
    for (int drawn = 0; drawn < k; drawn++) {
      allFail *= (double) (samples - passed - drawn) / (samples - drawn);
    }
    return 1 - allFail;
  }

  @Override
  public String name() {
    return "pass@" + k;
  }

  @Override
  protected Optional<String> refusal(Results results) {
    for (TaskResult task : results.tasks()) {
      int samples = task.attempts().size();
      if (samples < k) {
        return Optional.of(
            "%s needs %s samples of each task, but %s has %s"
                .formatted(name(), k, task.id(), samples));
      }
    }
    return Optional.empty();
  }

  @Override
  protected OptionalDouble value(TaskResult task) {
    int samples = task.attempts().size();
    return samples < k
        ? OptionalDouble.empty()
        : OptionalDouble.of(estimate(samples, task.count(Outcome.PASSED)));
  }

  @Override
  double valueIfUnfinishedWere(int extreme, TaskResult task) {
    int passed = task.count(Outcome.PASSED) + extreme * task.count(Outcome.UNFINISHED);
    return estimate(task.attempts().size(), passed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PassAtK that && k == that.k;
  }

  @Override
  public int hashCode() {
    return k;
  }
}
