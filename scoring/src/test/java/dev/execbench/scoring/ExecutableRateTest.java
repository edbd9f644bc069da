package dev.execbench.scoring;

import static dev.execbench.scoring.Runs.attempt;
import static dev.execbench.scoring.Runs.task;
import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.exec.Status;
import dev.execbench.result.Attempt;
import dev.execbench.result.Reason;
import dev.execbench.result.Score;
import dev.execbench.result.Step;
import dev.execbench.result.TaskResult;
import dev.execbench.result.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExecutableRateTest {
  private static final Step OK = Step.builder("cell").status(Status.OK).build();
  private static final Step SLOW = Step.builder("cell").status(Status.TIME_LIMIT).build();

  private static Score score(TaskResult... tasks) {
    return ExecutableRate.of().score(Runs.of(List.of(tasks)));
  }

  @Test
  void countsStepsButSamplesNotebooks() {
    Score score =
        score(
            task("long", attempt(Reason.TIME_LIMIT, OK, SLOW, OK)),
            task("short", attempt(Reason.PASSED, OK)));
    assertThat(score.value()).isEqualTo(0.75);
    assertThat(score.n()).isEqualTo(2);
  }

  @Test
  void moreSamplesGiveNoMoreWeight() {
    Attempt runs = attempt(Reason.WRONG_ANSWER, OK);
    assertThat(
            score(task("a", runs, runs, runs), task("b", attempt(Reason.TIME_LIMIT, SLOW))).value())
        .isEqualTo(0.5);
  }

  @Test
  void silenceIsAMiss() {
    Step silent = Step.builder("cell").verdict(Verdict.of(Reason.NO_ANSWER, "")).build();
    Step judge = Step.builder("judge").verdict(Verdict.PASSED).build();
    assertThat(score(task("a", attempt(Reason.NO_ANSWER, OK, silent, judge))).value())
        .isEqualTo(0.5);
    assertThat(score(task("a", attempt(Reason.CUT_OFF), attempt(Reason.WRONG_ANSWER))).value())
        .isEqualTo(0.5);
  }

  @Test
  void stepsOfUnfinishedAttemptsDoNotCount() {
    Score score = score(task("a", attempt(Reason.PASSED, OK), attempt(Reason.HARNESS_ERROR, SLOW)));
    assertThat(score.value()).isEqualTo(1);
    assertThat(score.unfinished()).isEqualTo(1);
  }
}
