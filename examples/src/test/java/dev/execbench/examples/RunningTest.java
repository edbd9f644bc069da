package dev.execbench.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.Evaluation;
import dev.execbench.RunDirectory;
import dev.execbench.exec.Input;
import dev.execbench.exec.Program;
import dev.execbench.model.Prices;
import dev.execbench.model.Request;
import dev.execbench.model.Sampling;
import dev.execbench.result.Grading;
import dev.execbench.result.Outcome;
import dev.execbench.result.Results;
import dev.execbench.result.Verdict;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import dev.execbench.testkit.ScriptedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of docs/running.md. */
class RunningTest {
  @TempDir Path runs;

  /** Asks for a Python program that prints a number. */
  private record Print(int number) implements Task {
    @Override
    public String id() {
      return "print-" + number;
    }

    @Override
    public Verdict attempt(AttemptContext context) throws InterruptedException {
      String code = context.ask(Request.chat("Print " + number + ".")).text();
      String output = context.runShared("python", Program.of(code), Input.none()).stdout().text();
      return output.strip().equals("" + number) ? Verdict.PASSED : Verdict.wrongAnswer(output);
    }
  }

  @Test
  void runResumeAndGradeAgain() throws Exception {
    Suite suite =
        Suite.builder("print", List.of(new Print(1), new Print(2)))
            .languages(Set.of("python"))
            .build();
    ScriptedModel model = ScriptedModel.always("print(1)");

    Evaluation evaluation =
        Evaluation.of(suite)
            .model(model)
            .samples(10)
            .sampling(Sampling.builder().temperature(0.2).build())
            .concurrency(32)
            .prices(Prices.perMillionTokens(2.50, 10.00))
            .costBudget(5.00)
            .directory(runs.resolve("v7"));
    Results results = evaluation.run();

    Results stored = RunDirectory.open(runs.resolve("v7"));
    Results published =
        Evaluation.of(suite)
            .repliesFrom(runs.resolve("v7"))
            .grading(Grading.PUBLISHED)
            .directory(runs.resolve("v7-published"))
            .run();

    assertThat(results.count(Outcome.PASSED)).isEqualTo(10);
    assertThat(stored.tasks()).isEqualTo(results.tasks()).isEqualTo(evaluation.run().tasks());
    assertThat(published.count(Outcome.PASSED)).isEqualTo(10);
    assertThat(model.requests()).hasSize(20);
  }
}
