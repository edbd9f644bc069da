package dev.execbench.executors;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.execbench.exec.Limits;
import dev.execbench.executors.judge.TestCase;
import dev.execbench.result.Reason;
import dev.execbench.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A program from a public data set, with its published verdict.
 *
 * @param id such as {@code accepted/17}: the set, and the line of its file
 */
record RealProgram(
    String id,
    String language,
    String source,
    List<TestCase> tests,
    Limits limits,
    Reason verdict) {
  /** CodeScope's tests are a Python literal. */
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();

  static List<RealProgram> all() throws IOException {
    List<RealProgram> programs = new ArrayList<>();
    int line = 0;
    for (JsonNode row : rows("xcodeeval/accepted_programs.jsonl")) {
      String source = row.get("source_code").asText();
      programs.add(of("accepted/" + ++line, row, source, whole(row.get("tests")), Reason.PASSED));
    }
    line = 0;
    for (JsonNode row : rows("xcodeeval/nemotron.replies.jsonl")) {
      String source = row.get("reply").asText().replaceAll("```\\w*", "");
      // The published verdict was reached on the truncated tests too.
      programs.add(of("reply/" + ++line, row, source, tests(row.get("tests")), published(row)));
    }
    line = 0;
    for (JsonNode row : rows("codescope/code_optimization_data.jsonl")) {
      List<TestCase> tests = whole(JSON.readTree(row.get("testcases").asText()));
      line++;
      for (String kind : List.of("memory", "time")) {
        String source = row.get(kind + "_baseline_source_code").asText();
        programs.add(of("codescope/" + line + "-" + kind, row, source, tests, Reason.PASSED));
      }
    }
    return programs;
  }

  /** Three times the problem's time, as ExecEval gives most languages. */
  private static RealProgram of(
      String id, JsonNode row, String source, List<TestCase> tests, Reason verdict) {
    double seconds = number(row.path("time_limit").asText("2 seconds"));
    double megabytes = number(row.path("memory_limit").asText("512 megabytes"));
    Limits limits =
        Limits.builder()
            .cpuTime(Duration.ofMillis((long) (3000 * seconds)))
            .memoryBytes((long) megabytes << 20)
            .build();
    return new RealProgram(id, row.get("lang").asText(), source, tests, limits, verdict);
  }

  private static double number(String withUnit) {
    return Double.parseDouble(withUnit.substring(0, withUnit.indexOf(' ')));
  }

  private static Reason published(JsonNode row) {
    String outcome = row.get("published_outcome").asText();
    return Reason.valueOf(outcome.replace("_EXCEEDED", "").replace("COMPILATION", "COMPILE"));
  }

  private static List<TestCase> tests(JsonNode array) {
    return array
        .valueStream()
        .map(
            test ->
                TestCase.of(
                    test.get("input").asText().replace("\r\n", "\n"),
                    test.get("output").valueStream().map(JsonNode::asText).toList()))
        .toList();
  }

  /** Without the tests that Codeforces cut short when it showed them. */
  private static List<TestCase> whole(JsonNode array) {
    return tests(array).stream()
        .filter(test -> !test.input().text().strip().endsWith("..."))
        .filter(test -> !test.accepted().get(0).text().strip().endsWith("..."))
        .toList();
  }

  private static List<JsonNode> rows(String name) throws IOException {
    List<JsonNode> rows = new ArrayList<>();
    for (String line : Files.readAllLines(Needs.data(name))) {
      rows.add(JSON.readTree(line));
    }
    return rows;
  }
}
