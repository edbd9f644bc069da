package dev.execbench.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.Evaluation;
import dev.execbench.exec.Execution;
import dev.execbench.exec.Input;
import dev.execbench.exec.Program;
import dev.execbench.exec.Status;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.result.Reason;
import dev.execbench.result.Results;
import dev.execbench.result.Verdict;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.answer.Answers;
import dev.execbench.suites.cruxeval.CruxEval;
import dev.execbench.suites.custom.Custom;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.Task;
import dev.execbench.testkit.ScriptedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Tasks of your own: in a file, and in Java. */
final class CustomTasksExampleTest {
  @Test
  void tasksInAFile() throws Exception {
    ModelAdapter model =
        ScriptedModel.byTask(
            Map.of(
                "slug", "```python\ndef slug(t):\n    return '-'.join(t.lower().split())\n```",
                "total", "```python\nprint(7)\n```",
                "middle", "It returns 4."));

    Suite suite = Custom.suite(Path.of("src/test/resources/custom/tasks.jsonl"));
    Results results = Evaluation.of(suite).model(model).run();

    assertThat(results.attempts().map(attempt -> attempt.verdict().reason()))
        .containsExactly(Reason.PASSED, Reason.WRONG_ANSWER, Reason.PASSED);
  }

  record Greeting(String id) implements Task {
    @Override
    public Verdict attempt(AttemptContext context) throws InterruptedException {
      Reply reply = context.ask(Request.chat("Write a Python program that greets " + id + "."));
      Optional<String> code = Answers.code(reply, "python");
      if (code.isEmpty()) {
        return Verdict.of(Reason.NO_ANSWER, "");
      }
      Execution run = context.executor("python").run(Program.of(code.get()), Input.none());
      if (run.status() != Status.OK) {
        return Verdict.failed(run);
      }
      return run.stdout().text().contains(id) ? Verdict.PASSED : Verdict.wrongAnswer("no name");
    }
  }

  @Test
  void aTaskInJava() throws Exception {
    Suite suite = Suite.builder("greetings", List.of(new Greeting("Ada"))).build();
    ModelAdapter model = ScriptedModel.always("Sure!\n```py\nprint('Hello, Ada')\n```");

    assertThat(PassAtK.of(1).score(Evaluation.of(suite).model(model).run()).value()).isEqualTo(1);
  }

  @Test
  void settings() throws Exception {
    Map<String, String> settings = Map.of("prompt", "cot", "repair-turns", "2");
    SuiteOptions options = SuiteOptions.builder().starter(true).settings(settings).build();
    Suite suite = CruxEval.outputPrediction(options);

    Results results = Evaluation.of(suite).limit(1).model(ScriptedModel.byTurn("4", "5")).run();
    assertThat(PassAtK.of(1).score(results).value()).isEqualTo(1);
  }
}
