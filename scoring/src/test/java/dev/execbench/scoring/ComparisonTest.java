package dev.execbench.scoring;

import static dev.execbench.scoring.Runs.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.result.Results;
import dev.execbench.result.RunInfo;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  private static Comparison compare(String baseline, String candidate) {
    return Comparison.of(PassAtK.of(1), Runs.single(baseline), Runs.single(candidate));
  }

  @Test
  void pairingSeparatesRunsWhoseIntervalsOverlap() {
    String before = "+".repeat(50) + "-".repeat(50);
    String after = "+".repeat(40) + "-".repeat(60);
    assertThat(PassAtK.of(1).score(Runs.single(after)).high()).isGreaterThan(0.5);
    assertThat(compare(before, after).worseByMoreThan(0)).isTrue();
    assertThat(compare(before, after).worseByMoreThan(0.05)).isFalse();
    assertThat(compare(after, before).better()).isTrue();
  }

  @Test
  void aFewTasksThatAgreeClaimNoCertainty() {
    assertThat(compare("+++", "---").pValue()).isGreaterThan(0.05);
    assertThat(compare("++-", "++-").pValue()).isEqualTo(1);
    assertThat(compare("++-", "++-").low()).isLessThan(-0.5);
  }

  @Test
  void namesTheTasksWonAndLost() {
    Comparison comparison = compare("+-+-?", "-++-+");
    assertThat(comparison.won()).containsExactly("t1");
    assertThat(comparison.lost()).containsExactly("t0");
    assertThat(comparison)
        .hasToString(
            "+0.0000 (95% interval -1.0000 to +1.0000, p = 1.0000, n = 4; won 1, lost 1);"
                + " 1 unpaired; incomplete: 1 unfinished");
  }

  @Test
  void pairsByIdAndLeavesOutChangedTasks() {
    Results before =
        Runs.of(
            List.of(
                task("a", "1", "+"),
                task("b", "1", "-"),
                task("c", "1", "+"),
                task("gone", "1", "+")));
    Results after =
        Runs.of(
            List.of(
                task("new", "1", "-"),
                task("c", "2", "-"),
                task("b", "1", "-"),
                task("a", "1", "+")));
    Comparison comparison = Comparison.of(PassAtK.of(1), before, after);
    assertThat(comparison.unpaired()).containsExactly("new", "c", "gone");
    assertThat(comparison.lost()).isEmpty();
    assertThat(comparison.n()).isEqualTo(2);
  }

  @Test
  void refusesWhatCannotBePaired() {
    Results run = Runs.of("+", "-");
    Results other = Results.of(RunInfo.builder("other", "model").build(), run.tasks());
    assertThatThrownBy(() -> Comparison.of(PassAtK.of(1), run, other))
        .hasMessage("Runs of different suites cannot be paired: suite and other.");
    assertThatThrownBy(() -> Comparison.of(PassAtK.of(2), run, run))
        .hasMessage("pass@2 needs 2 samples of each task, but t0 has 1");
    assertThatThrownBy(() -> Comparison.of(new CorrelationTest.PooledRate(), run, run))
        .hasMessage("pooled has no value for each task, which pairing needs. Use a TaskMetric.");
    assertThatThrownBy(() -> compare("+", "+-"))
        .hasMessage(
            "Comparing pass@1 needs at least 2 tasks with a value in both runs, but they share 1.");
  }

  @Test
  void holmStepsDownAndKeepsTheOrder() {
    assertThat(Holm.adjust(List.of(0.04, 0.01, 0.03, 0.005, 0.9)))
        .containsExactly(0.09, 0.04, 0.09, 0.025, 0.9);
    Comparison one = compare("+++++++-", "-------+");
    assertThat(Comparison.holm(List.of(one, one))).containsOnly(2 * one.pValue());
  }

  @Test
  void smallerDropsAndNoisierModelsTakeMoreTasks() {
    assertThat(Power.tasksToDetect(0.1, 0)).isEqualTo(77);
    assertThat(Power.tasksToDetect(0.1, 0.1)).isEqualTo(155);
    assertThat(Power.tasksToDetect(0.05, 0.1)).isEqualTo(469);
    assertThat(Power.tasksToDetect(0.1, 0.1, 0.9)).isEqualTo(206);
    assertThatThrownBy(() -> Power.tasksToDetect(5, 0))
        .hasMessage("A drop lies between 0.0001 and 1, not 5.0");
  }

  @Property(seed = "1", tries = 300)
  void theIntervalAndThePValueAgree(
      @ForAll @Chars({'+', '-'}) @StringLength(min = 2, max = 30) String before,
      @ForAll @Chars({'+', '-'}) @StringLength(min = 2, max = 30) String after) {
    Comparison comparison = compare(before, after);
    assertThat(comparison.better() || comparison.worseByMoreThan(0))
        .isEqualTo(comparison.pValue() < 0.05);
    assertThat(compare(after, before).pValue()).isEqualTo(comparison.pValue());
  }
}
