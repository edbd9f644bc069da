package dev.execbench.suites.codescope.internal.generation;

import dev.execbench.result.Results;
import dev.execbench.result.TaskResult;
import dev.execbench.scoring.TaskMetric;
import java.util.Optional;
import java.util.OptionalDouble;

/** DSR@K: the share of attempts whose program passes within K rounds; from 0 to 1. */
public final class DebugSuccessRate extends TaskMetric {
  private final int rounds;

  public DebugSuccessRate(int rounds) {
    this.rounds = rounds;
  }

  @Override
  public String name() {
    return "dsr@" + rounds;
  }

  @Override
  protected Optional<String> refusal(Results results) {
    int turns = Integer.parseInt(results.info().settings().getOrDefault("repair-turns", "0"));
    return rounds > turns + 1
        ? Optional.of(name() + " needs a run with repair-turns of at least " + (rounds - 1))
        : Optional.empty();
  }

  @Override
  protected OptionalDouble value(TaskResult task) {
    return task.attempts().stream()
        .mapToInt(attempt -> attempt.verdict().passed() && attempt.steps().size() <= rounds ? 1 : 0)
        .average();
  }
}
