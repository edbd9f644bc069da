package dev.execbench.scoring;

import dev.execbench.result.Attempt;
import dev.execbench.result.Outcome;
import dev.execbench.result.Step;
import dev.execbench.result.TaskResult;
import java.util.OptionalDouble;

/**
 * A mean over steps, such as the cells of notebooks. A task weighs as much as its attempts have
 * counted steps on average, and stays the unit of sampling: steps of one notebook fail together. A
 * subclass must be thread-safe.
 */
public abstract class StepRate extends TaskMetric {
  protected StepRate() {}

  /** The value of a step between 0 and 1, or empty if the step does not count. */
  protected abstract OptionalDouble stepValue(Step step);

  /**
   * The value, as one step, of an attempt in which no step counts. Where this is empty the attempt
   * is a miss if other attempts at the task have steps that count; if none has, the task is left
   * out.
   */
  protected OptionalDouble valueWithoutSteps(Attempt attempt) {
    return OptionalDouble.empty();
  }

  @Override
  protected final OptionalDouble value(TaskResult task) {
    Tally tally = tally(task);
    return tally.applies ? OptionalDouble.of(tally.sum / tally.steps) : OptionalDouble.empty();
  }

  @Override
  protected final double weight(TaskResult task) {
    return (double) tally(task).steps / task.attempts().size();
  }

  @Override
  final double valueIfUnfinishedWere(int extreme, TaskResult task) {
    double missing = (double) task.count(Outcome.UNFINISHED) / task.attempts().size();
    return measure(task)
        .map(seen -> seen.value() + missing * (extreme - seen.value()))
        .orElse((double) extreme);
  }

  private Tally tally(TaskResult task) {
    Tally tally = new Tally();
    for (Attempt attempt : task.attempts()) {
      int before = tally.steps;
      for (Step step : attempt.steps()) {
        OptionalDouble value = stepValue(step);
        if (value.isPresent()) {
          tally.add(value);
        }
      }
      if (tally.steps == before) {
        tally.add(valueWithoutSteps(attempt));
      }
    }
    return tally;
  }

  private static final class Tally {
    double sum;
    int steps;
    boolean applies;

    void add(OptionalDouble value) {
      sum += value.orElse(0);
      steps++;
      applies |= value.isPresent();
    }
  }
}
