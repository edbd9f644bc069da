package dev.execbench.cli.run;

import dev.execbench.cli.MetricArgs;
import dev.execbench.result.Metric;
import dev.execbench.scoring.PassAtK;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which scores to show, and which to insist on. */
final class ScoreArgs {
  @Mixin private MetricArgs metrics = new MetricArgs();

  @Option(
      names = "--by",
      split = ",",
      paramLabel = "TAG",
      description = "Break scores down by tag.")
  private List<String> tags = new ArrayList<>();

  @Option(
      names = "--min",
      split = ",",
      paramLabel = "SCORE=VALUE",
      description = "Exit with 1 below this, as in pass@1=0.6.")
  private List<String> minimums = new ArrayList<>();

  /**
   * Resolves the options.
   *
   * @param usual the scores to show where none is asked for
   * @param known the suite's own metrics
   */
  Scorecard scorecard(List<Metric> usual, List<Metric> known) {
    List<Metric> asked = metrics.asked(known);
    List<Metric> fallback = usual.isEmpty() ? List.of(PassAtK.of(1)) : usual;
    return new Scorecard(
        asked.isEmpty() ? fallback : List.of(),
        asked,
        minimums.stream().map(text -> Minimum.parse(text, known)).toList(),
        tags);
  }

  Scorecard scorecard(List<Metric> suiteMetrics) {
    return scorecard(suiteMetrics, suiteMetrics);
  }
}
