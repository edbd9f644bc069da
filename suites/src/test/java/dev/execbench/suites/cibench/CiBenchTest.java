package dev.execbench.suites.cibench;

import static dev.execbench.result.Reason.NO_ANSWER;
import static dev.execbench.result.Reason.PASSED;
import static dev.execbench.result.Reason.RUNTIME_ERROR;
import static dev.execbench.result.Reason.TIME_LIMIT;
import static dev.execbench.result.Reason.WRONG_ANSWER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.Evaluation;
import dev.execbench.error.ModelException;
import dev.execbench.model.Reply;
import dev.execbench.model.ToolCall;
import dev.execbench.result.Attempt;
import dev.execbench.result.Grading;
import dev.execbench.result.Reason;
import dev.execbench.result.Results;
import dev.execbench.suites.Bench;
import dev.execbench.task.SuiteOptions;
import dev.execbench.testing.Needs;
import dev.execbench.testkit.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CiBenchTest {
  private static final Bench BENCH = new Bench();
  private static final String[] CHAIN = {"a = [1]", "a.append(2); b = 5; b", "b + len(a)", "a[0]"};
  private static final String SQUARE = "from PIL import Image; Image.new('RGB', (9, 9), 'red')";

  @TempDir Path folder;

  @BeforeAll
  static void needsTheEnvironment() {
    Path tools = Path.of(System.getenv().getOrDefault("EXECBENCH_TOOLS", ""));
    Needs.that(Files.exists(tools.resolve("notebook/bin/python")), "scripts/setup notebook");
  }

  @AfterAll
  static void close() {
    BENCH.close();
  }

  @Test
  void aBrokenStepCostsItsDependentsOnlyEndToEnd() throws Exception {
    ScriptedModel model = running(CHAIN[0], "a.append(9); 1 / 0", CHAIN[2], CHAIN[3]);
    assertThat(reasons(run(notebook(Map.of("turns", "1"), CHAIN), model)))
        .containsExactly(PASSED, RUNTIME_ERROR, RUNTIME_ERROR, PASSED);
    for (String mode : List.of("oracle", "oracle-on-failure")) {
      assertThat(reasons(run(notebook(Map.of("turns", "1", "mode", mode), CHAIN), model)))
          .containsExactly(PASSED, RUNTIME_ERROR, PASSED, PASSED);
      assertThat(model.requests().get(model.requests().size() - 1).text())
          .contains(CHAIN[1])
          .doesNotContain("1 / 0", CHAIN[3]);
    }
  }

  @Test
  void anOverrunCellsLateOutputIsNotTheNextCells() throws Exception {
    Results results =
        run(
            notebook(Map.of("turns", "1", "time-limit", "2"), "v = 6", "pass", "print(v + 1)"),
            running("v = 6", "import time; time.sleep(30); print(99)", "print(v + 1)"));
    assertThat(reasons(results)).containsExactly(PASSED, TIME_LIMIT, PASSED);
    assertThat(only(results).steps().get(2).actual()).contains("7");
    assertThat(CiBench.EXECUTABLE_RATE.score(results).value()).isBetween(0.666, 0.667);

    Notebook exported = Ipynb.read("export", CiBench.toIpynb(results, only(results)));
    assertThat(exported.steps()).hasSize(3);
    assertThat(exported.steps().get(1).code()).contains("time.sleep(30)");
  }

  @Test
  void malformedCallsLowerTheToolCallRateAndSilenceIsAMiss() throws Exception {
    List<String> arguments = List.of("{\"code\": ", "{\"code\": \"15\"}", "{\"code\": \"5.0\"}");
    ScriptedModel model =
        ScriptedModel.of(
            request ->
                Reply.builder("")
                    .toolCalls(List.of(new ToolCall("c", "python", arguments.get(request.call()))))
                    .build());
    Results results =
        run(notebook(Map.of("turns", "1", "protocol", "tools"), "5", "5", "5"), model);
    assertThat(reasons(results)).containsExactly(NO_ANSWER, WRONG_ANSWER, PASSED);
    assertThat(CiBench.TOOL_CALL_RATE.score(results).value()).isBetween(0.666, 0.667);
    assertThat(CiBench.NUMERIC_ACCURACY.score(results).value()).isBetween(0.333, 0.334);
  }

  @Test
  void aStoppedRunResumesWithoutAskingAgain() throws Exception {
    SuiteOptions options = notebook(Map.of(), "x = 2; x * 2");
    Path run = folder.resolve("run");
    Reply first = new ReAct().act(0, "", "import time; x = 2; raise OSError(time.time())");
    ScriptedModel stopping =
        ScriptedModel.of(
            request -> {
              if (request.call() > 0) {
                throw new ModelException(ModelException.Kind.FATAL, "stopped");
              }
              return first;
            });
    assertThatThrownBy(() -> evaluate(options).directory(run).model(stopping).run())
        .hasMessageContaining("stopped");

    ScriptedModel rest =
        ScriptedModel.byTurn("unasked", new ReAct().act(0, "", "x * 2").text(), "Final Answer: 4");
    assertThat(reasons(evaluate(options).directory(run).model(rest).run())).containsExactly(PASSED);
    assertThat(rest.requests()).hasSize(2);
    assertThat(rest.requests().get(0).text()).contains("OSError: ");
  }

  @Test
  void aJudgeMarksFiguresWithoutTheRunsSystemPrompt() throws Exception {
    ScriptedModel judge = ScriptedModel.always("Clear enough.\nMark: 8").withId("judge");
    Results results =
        BENCH
            .evaluate(
                CiBench.judgedBy(judge, notebook(Map.of("turns", "1"), SQUARE, SQUARE)),
                Grading.STRICT)
            .systemPrompt("Be brief.")
            .model(running(SQUARE, "1"))
            .run();
    assertThat(CiBench.JUDGED_VISUALIZATION_SCORE.score(results).value()).isEqualTo(0.4);
    assertThat(CiBench.VISUALIZATION_SCORE.score(results).value()).isEqualTo(0.5);
    assertThat(judge.requests()).hasSize(1);
    assertThat(judge.requests().get(0).messages())
        .singleElement()
        .matches(m -> m.images().size() == 1);
  }

  @Test
  void aTeamsQuestionNeedsNoNotebook() throws Exception {
    Files.writeString(folder.resolve("in.csv"), "name,n\n\"a, b\",2.0\n");
    List<?> table = List.of(List.of("name", "n"), List.of("a, b", 2));
    SuiteOptions options =
        Bench.data(
            folder, Map.of("id", "q", "files", List.of("in.csv"), "question", "?", "table", table));
    String call = new ReAct().act(0, "", "print(open('in.csv').read())").text();
    assertThat(reasons(run(options, ScriptedModel.byTurn(call, "Final Answer: done"))))
        .containsExactly(PASSED);
  }

  private SuiteOptions notebook(Map<String, String> settings, String... cells) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String cell : cells) {
      text.append("A question.\n```python\n").append(cell).append("\n```\n");
    }
    Path file = Files.writeString(folder.resolve("task.md"), text);
    return SuiteOptions.builder().data(file).settings(settings).build();
  }

  private static ScriptedModel running(String... cells) {
    return ScriptedModel.of(request -> new ReAct().act(0, "", cells[request.call()]));
  }

  private static Evaluation evaluate(SuiteOptions options) {
    return BENCH.evaluate(CiBench.suite(options), Grading.STRICT);
  }

  private static Results run(SuiteOptions options, ScriptedModel model) throws Exception {
    return evaluate(options).model(model).run();
  }

  private static Attempt only(Results results) {
    return results.attempts().findFirst().orElseThrow();
  }

  private static List<Reason> reasons(Results results) {
    assertThat(only(results).steps()).as(only(results).verdict().detail()).isNotEmpty();
    return only(results).steps().stream().map(s -> s.verdict().orElseThrow().reason()).toList();
  }
}
