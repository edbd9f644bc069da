package dev.execbench.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.execbench.Evaluation;
import dev.execbench.cli.Cli;
import dev.execbench.error.ModelException;
import dev.execbench.model.Request;
import dev.execbench.result.Step;
import dev.execbench.result.Verdict;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import dev.execbench.testkit.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ReportCommandsTest {
  private static final String HOSTILE = "=1\033]0;title\007\033[2J\r\u009b\177\u202e\0";

  @TempDir private static Path folder;
  private static Path good;
  private static Path bad;
  private static Path broken;

  private record SayYes(String id) implements Task {
    @Override
    public Verdict attempt(AttemptContext context) throws InterruptedException {
      String reply = context.ask(Request.chat(id)).text();
      context.record(Step.builder("check").expected("yes").actual(reply).build());
      return reply.equals("yes") ? Verdict.PASSED : Verdict.wrongAnswer(reply);
    }
  }

  @BeforeAll
  static void storeRuns() throws InterruptedException {
    good = store("good", task -> "yes");
    bad = store("bad", task -> task < 20 ? HOSTILE : "yes");
    broken =
        store(
            "broken",
            task -> {
              if (task == 39) {
                throw new ModelException(ModelException.Kind.TRANSIENT, "Overloaded");
              }
              return "yes";
            });
  }

  private static Path store(String model, IntFunction<String> reply) throws InterruptedException {
    evaluation(model, reply).directory(folder.resolve(model)).run();
    return folder.resolve(model);
  }

  private static Evaluation evaluation(String model, IntFunction<String> reply) {
    List<SayYes> tasks =
        IntStream.range(0, 40).mapToObj(i -> new SayYes(String.valueOf(i))).toList();
    return Evaluation.of(Suite.builder("yes", tasks).build())
        .model(ScriptedModel.answering(r -> reply.apply(Integer.parseInt(r.text()))).withId(model))
        .samples(2)
        .retries(0);
  }

  @Test
  void reportWritesIntoTheRunOrWhereItIsTold() {
    Path page = good.resolve("report.html");
    assertThat(Cli.run("report", good)).isEqualTo(new Cli(0, "Wrote " + page + "\n", ""));
    assertThat(page).content().contains("<title>good on yes");

    Path both = folder.resolve("new/both.html");
    assertThat(Cli.run("report", good, bad, "--out", both, "--json").json().get("file").asText())
        .isEqualTo(both.toString());
    assertThat(both).content().contains("<title>2 runs on yes");
  }

  @Test
  void theFormatFollowsTheOptionOrTheFilesName() {
    assertThat(Cli.run("report", bad, "--format", "markdown").out()).startsWith("### bad on yes");
    assertThat(Cli.run("table", good, bad).out()).startsWith("| Model");
    assertThat(Cli.run("table", good, "--format", "latex", "--json").json().get("text").asText())
        .startsWith("\\begin");
    assertThat(written("report", "a.md")).content().startsWith("### good");
    assertThat(written("table", "a.TEX")).content().startsWith("\\begin");
    assertThat(written("table", "a.csv")).content().contains("\"yes pass@1 low\"");
    assertThat(written("export", "a.jsonl")).content().startsWith("{\"suite\"");
    assertThat(written("export", "b.csv")).content().contains("\"task_id\",\"sample\"");
  }

  private static Path written(String command, String name) {
    assertThat(Cli.run(command, good, "--out", folder.resolve(name)).status()).isZero();
    return folder.resolve(name);
  }

  @Test
  void aFolderOfRunsStandsForThemAll() {
    assertThat(Cli.run("table", folder).out()).containsSubsequence("| bad", "| broken", "| good");
    assertThat(Cli.run("report", folder).out()).startsWith("Wrote ");
    assertThat(folder.resolve("report.html")).content().contains("<title>3 runs on yes");
  }

  @Test
  void runsOfOneModelAreToldApartByTheirFolders(@TempDir Path other) throws InterruptedException {
    for (String name : List.of("old/yes", "new/yes", "new/again")) {
      evaluation("m", task -> "yes").limit(2).directory(other.resolve(name)).run();
    }
    assertThat(Cli.run("table", other.resolve("new")).out()).contains("| m (again)", "| m (yes)");
    assertThat(Cli.run("compare", other.resolve("old/yes"), other.resolve("new/yes")).out())
        .startsWith("m (new) against m (old) on yes")
        .contains("m (new): Part of the suite: 2 of its 40 tasks.")
        .doesNotContain("the suite's 40");
  }

  @Test
  void optionsChooseTheScores() {
    assertThat(Cli.run("table", good, "--k", "2", "--metric", "executable-rate").out())
        .contains("yes pass@2", "yes executable-rate")
        .doesNotContain("pass@1");
    assertThat(Cli.run("table", good, "--metric", "luck").err()).contains("Unknown metric 'luck'");
  }

  @Test
  void compareGivesTheChangeAndTheFlips() {
    assertThat(Cli.run("compare", good, bad).out()).contains("-50.0", "worse", "Lost 20 tasks");
    assertThat(Cli.run("compare", good, bad, "--format", "markdown").out())
        .startsWith("### bad against good");
    JsonNode json = Cli.run("compare", bad, good, "--json").json();
    assertThat(json.at("/scores/pass@1/difference").asDouble()).isEqualTo(0.5);
    assertThat(json.get("gained")).hasSize(20);
  }

  @Test
  void compareGatesOnAMarginAndOnCompleteness() {
    assertThat(Cli.run("compare", good, bad).status()).isZero();
    assertThat(Cli.run("compare", good, bad, "--max-drop", 0.45).status()).isZero();
    assertThat(Cli.run("compare", bad, good, "--max-drop", 0).status()).isZero();
    Cli dropped = Cli.run("compare", good, bad, "--max-drop", 0.1);
    assertThat(dropped.status()).isEqualTo(1);
    assertThat(dropped.err()).isEqualTo("pass@1 dropped by more than 0.1.\n");
    assertThat(Cli.run("compare", good, broken).status()).isEqualTo(1);
  }

  @Test
  void aGateThatCouldNotFailIsRefused() {
    assertRefused("2 points are 0.02", "compare", good, bad, "--max-drop", 2);
    assertRefused("must be at least 0", "compare", good, bad, "--max-drop", "NaN");
    assertRefused("pass@5 needs 5 samples", "compare", good, bad, "--k", "5,1", "--max-drop", 0);
  }

  @Test
  void anIncompleteRunIsShownWithAWarningAndStatusOne() {
    for (String command : List.of("report", "table", "export")) {
      Path out = folder.resolve("incomplete-" + command);
      Cli cli = Cli.run(command, broken, "--out", out);
      assertThat(cli.err()).contains("broken on yes: Incomplete: 2 of 80 attempts");
      assertThat(cli.status()).isEqualTo(1);
      assertThat(out).content().contains("broken");
    }
  }

  @Test
  void controlCharactersInAReplyNeverReachTheTerminal() throws IOException {
    Cli rows = Cli.run("export", bad, "--format", "jsonl");
    for (Cli cli :
        List.of(
            rows,
            Cli.run("export", bad),
            Cli.run("compare", good, bad),
            Cli.run("compare", good, bad, "--format", "markdown"),
            Cli.run("report", bad, "--format", "markdown"))) {
      assertThat(cli.out() + cli.err())
          .contains("]0;title")
          .doesNotContainPattern("[\\p{Cc}\\x{202e}&&[^\\n]]");
    }
    assertThat(rows.out().lines()).hasSize(80);
    assertThat(new ObjectMapper().readTree(rows.out()).get("reply").asText()).isEqualTo(HOSTILE);
  }

  @Test
  void badInputIsNamedAndNothingIsOverwritten() throws IOException {
    Path manifest = good.resolve("manifest.json");
    String before = Files.readString(manifest);
    assertRefused("is among the files of the run", "export", good, "--out", manifest);
    assertRefused(
        "is among the files of the run", "export", good, "--out", good.resolve("x.jsonl"));
    assertThat(manifest).hasContent(before);
    assertRefused("is a folder. Name a file", "report", good, "--out", folder);
    assertRefused("export needs --out", "export", good, "--json");
    assertRefused("nowhere", "report", folder.resolve("nowhere"));
  }

  private static void assertRefused(String message, Object... args) {
    Cli cli = Cli.run(args);
    assertThat(cli.err()).contains(message);
    assertThat(cli.status()).isEqualTo(2);
  }
}
