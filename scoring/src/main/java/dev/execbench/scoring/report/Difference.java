package dev.execbench.scoring.report;

import dev.execbench.error.InputException;
import dev.execbench.result.Metric;
import dev.execbench.scoring.Comparison;
import dev.execbench.scoring.TaskMetric;
import java.util.Optional;

/** A paired comparison of two runs by one metric, or the reason why there is none. */
record Difference(Metric metric, Optional<Comparison> comparison, String why) {
  static Difference of(Metric metric, ScoredRun baseline, ScoredRun candidate) {
    try {
      Comparison comparison = Comparison.of(metric, baseline.results(), candidate.results());
      return new Difference(metric, Optional.of(comparison), "");
    } catch (InputException e) {
      return new Difference(metric, Optional.empty(), String.valueOf(e.getMessage()));
    }
  }

  static boolean higherIsBetter(Metric metric) {
    return !(metric instanceof TaskMetric perTask) || perTask.higherIsBetter();
  }

  boolean rate() {
    return metric instanceof TaskMetric perTask && perTask.isRate();
  }

  /** Such as {@code -5.0 (-7.1 to -2.9)}. */
  String change() {
    Comparison known = comparison.orElseThrow();
    return "%s (%s to %s)"
        .formatted(
            Words.signed(known.difference(), rate()),
            Words.signed(known.low(), rate()),
            Words.signed(known.high(), rate()));
  }
}
