package dev.execbench.suites.codescope.internal.generation;

import dev.execbench.result.Outcome;
import dev.execbench.result.Results;
import dev.execbench.result.TaskResult;
import dev.execbench.scoring.PassAtK;
import dev.execbench.scoring.TaskMetric;
import java.util.Optional;
import java.util.OptionalDouble;

/** Opt@K: pass@k over the tasks with one goal, where an attempt passes by beating the original. */
public final class OptAtK extends TaskMetric {
  private final PassAtK passAtK;
  private final Goal goal;

  public OptAtK(int k, Goal goal) {
    this.passAtK = PassAtK.of(k);
    this.goal = goal;
  }

  @Override
  public String name() {
    return "opt@" + passAtK.k() + "-" + goal.label();
  }

  @Override
  protected Optional<String> refusal(Results results) {
    return results.tasks().stream()
        .filter(task -> applies(task) && task.attempts().size() < passAtK.k())
        .findFirst()
        .map(task -> "%s needs %s samples of each task".formatted(name(), passAtK.k()));
  }

  @Override
  protected OptionalDouble value(TaskResult task) {
    int samples = task.attempts().size();
    return applies(task) && samples >= passAtK.k()
        ? OptionalDouble.of(passAtK.estimate(samples, task.count(Outcome.PASSED)))
        : OptionalDouble.empty();
  }

  private boolean applies(TaskResult task) {
    return goal.label().equals(task.tags().get("efficiency"));
  }
}
