package dev.execbench.scoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.execbench.result.Metric;
import dev.execbench.result.Outcome;
import dev.execbench.result.Results;
import dev.execbench.result.RunInfo;
import dev.execbench.result.Score;
import java.util.List;
import org.junit.jupiter.api.Test;

class CorrelationTest {
  private static final PassAtK PASS = PassAtK.of(1);

  /** A score over the whole corpus, as BLEU is. */
  static final class PooledRate implements Metric {
    @Override
    public String name() {
      return "pooled";
    }

    @Override
    public Score score(Results results) {
      double rate = (double) results.count(Outcome.PASSED) / results.attempts().count();
      return Score.of(rate, 0, 1, results.tasks().size());
    }
  }

  @Test
  void equalsSciPy() {
    Correlation correlation =
        Correlation.of(
            new double[] {1, 2, 3, 4, 5, 6, 7, 8}, new double[] {2, 1, 4, 4, 7, 5, 9, 8.5});
    assertThat(correlation.pearson().value()).isCloseTo(0.917353739, within(1e-9));
    assertThat(correlation.pearson().low()).isCloseTo(0.601531306, within(1e-9));
    assertThat(correlation.pearson().high()).isCloseTo(0.985175432, within(1e-9));
    assertThat(correlation.spearman().value()).isCloseTo(0.922172222, within(1e-9));
    assertThat(correlation.pValue()).isBetween(0.0001, 0.002);
  }

  @Test
  void aCorpusMetricIsScoredTaskByTask() {
    Results run = Runs.of("++", "+-", "--", "++", "-+");
    assertThat(Correlation.acrossTasks(PASS, run, new PooledRate(), run).pearson().value())
        .isCloseTo(1, within(1e-12));
  }

  @Test
  void modelsArePairedByName() {
    List<Results> first =
        List.of(run("a", "----"), run("b", "+---"), run("c", "++--"), run("d", "+++-"));
    List<Results> second =
        List.of(
            run("d", "----"), run("a", "+++-"), run("e", "+"), run("c", "+---"), run("b", "++--"));
    Score score = Correlation.acrossModels(PASS, first, PASS, second).spearman();
    assertThat(score.value()).isCloseTo(-1, within(1e-12));
    assertThat(score.n()).isEqualTo(4);
    List<Results> twice = List.of(run("a", "+"), run("a", "-"));
    assertThatThrownBy(() -> Correlation.acrossModels(PASS, twice, PASS, second))
        .hasMessage("a has two runs in one list. Give each a label.");
  }

  @Test
  void saysWhyThereIsNone() {
    assertThat(
            Correlation.acrossTasks(PASS, Runs.single("++++"), PASS, Runs.single("+-+-")).pearson())
        .hasToString("unavailable: one of the two scores never varies");
    assertThat(
            Correlation.acrossTasks(PASS, Runs.single("+-+?"), PASS, Runs.single("+-+-")).pearson())
        .hasToString(
            "unavailable: a correlation needs at least 4 pairs, not 3; incomplete: 1 unfinished");
  }

  private static Results run(String model, String marks) {
    return Results.of(RunInfo.builder("suite", model).build(), Runs.single(marks).tasks());
  }
}
