package dev.execbench.suites.codescope;

import dev.execbench.model.Request;
import dev.execbench.result.Reason;
import dev.execbench.result.Results;
import dev.execbench.result.Score;
import dev.execbench.scoring.Metrics;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.Task;
import dev.execbench.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Short ways to make and run CodeScope's suites. */
final class Runs {
  private Runs() {}

  static Suite starter(CodeScope suite) {
    return starter(suite, Map.of());
  }

  static Suite starter(CodeScope suite, Map<String, String> settings) {
    return suite.suite(SuiteOptions.builder().starter(true).settings(settings).build());
  }

  static Suite from(CodeScope suite, Path data) {
    return suite.suite(SuiteOptions.builder().data(data).build());
  }

  /** What {@code scripts/setup PART} installs. */
  static String tool(String name) {
    String tools = System.getenv("EXECBENCH_TOOLS");
    Path path = (tools == null ? Needs.checkout().resolve(".tools") : Path.of(tools)).resolve(name);
    Needs.that(Files.exists(path), name + " (scripts/setup)");
    return path.toString();
  }

  static Map<String, String> references(Suite suite, UnaryOperator<String> change)
      throws InterruptedException {
    Map<String, String> replies = new HashMap<>();
    for (Task task : suite.tasks()) {
      String answer = task.reference().orElseThrow().generate(Request.chat("?")).text();
      replies.put(task.id(), change.apply(answer));
    }
    return replies;
  }

  static String fenced(String code) {
    return "Here it is:\n```\n" + code + "```";
  }

  static Score score(Suite suite, String metric, Results results) {
    return Metrics.named(metric, suite.metrics()).score(results);
  }

  static List<Reason> reasons(Results results) {
    return results.attempts().map(attempt -> attempt.verdict().reason()).toList();
  }
}
