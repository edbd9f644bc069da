package dev.execbench.examples;

import static dev.execbench.junit.ExecBenchAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.Evaluation;
import dev.execbench.model.ModelAdapter;
import dev.execbench.result.Outcome;
import dev.execbench.result.Results;
import dev.execbench.result.Score;
import dev.execbench.scoring.Comparison;
import dev.execbench.scoring.Correlation;
import dev.execbench.scoring.PassAtK;
import dev.execbench.scoring.Power;
import dev.execbench.scoring.TaskMetric;
import dev.execbench.testkit.ScriptedModel;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A metric of your own, and the statistics that come with it. */
class CustomMetricTest {
  private final MyClient client = new MyClient(MyClient.STARTER);
  private final ModelAdapter steady = ModelAdapter.of("steady", client::complete);
  private final ModelAdapter flaky =
      ScriptedModel.answering(ask -> client.complete(ask.sample() == 0 ? "" : ask.text()));

  private static Results run(ModelAdapter model) throws InterruptedException {
    return Evaluation.of(MyClient.STARTER).model(model).samples(4).run();
  }

  @Test
  void rewardsAModelThatIsAlwaysRight() throws InterruptedException {
    Results results = run(steady);
    Results earlier = run(flaky);

    TaskMetric reliable =
        TaskMetric.of("always-right", task -> task.count(Outcome.FAILED) == 0 ? 1 : 0);

    Score score = reliable.score(results);
    assertThat(results).score(reliable).isBetterThan(earlier);

    assertThat(score.value()).isEqualTo(0.75);
  }

  @Test
  void comparesTwoRuns() throws InterruptedException {
    Results before = run(flaky);
    Results after = run(steady);
    PassAtK metric = PassAtK.of(1);

    Comparison change = Comparison.of(metric, before, after);
    List<String> won = change.won();
    Score together = Correlation.acrossTasks(metric, before, metric, after).spearman();
    int tasks = Power.tasksToDetect(/* drop= */ 0.05, /* flipRate= */ 0.1);

    assertThat(won).hasSize(9);
    assertThat(together.value()).isGreaterThan(0.99);
    assertThat(tasks).isEqualTo(469);
  }

  @Test
  void worksOnPlainCounts() {
    double chance = PassAtK.of(2).estimate(/* samples= */ 5, /* passed= */ 2);

    assertThat(chance).isEqualTo(0.7);
  }
}
