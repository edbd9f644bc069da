package dev.execbench.suites.mining;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.Evaluation;
import dev.execbench.data.Row;
import dev.execbench.data.Rows;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.result.Results;
import dev.execbench.suites.audit.Audit;
import dev.execbench.suites.audit.Findings;
import dev.execbench.suites.exe.Exe;
import dev.execbench.task.Suite;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Small repositories that a test writes, mined in the real sandbox. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MiningTestBase {
  final ExecutorSet executors = ExecutorSet.discover();

  @TempDir Path temp;

  @AfterAll
  void close() {
    executors.close();
  }

  static MiningOptions.Builder python() {
    return MiningOptions.builder("python");
  }

  /** Writes files into the folder {@code name}. Each starts with a line {@code --- path}. */
  Path repository(String name, String files) throws IOException {
    Path root = temp.resolve(name);
    for (String file : files.split("(?m)^--- ", -1)) {
      if (!file.isEmpty()) {
        String[] parts = file.split("\n", 2);
        Files.createDirectories(root.resolve(parts[0]).getParent());
        Files.writeString(root.resolve(parts[0]), parts[1]);
      }
    }
    return root;
  }

  Harvest mine(MiningOptions.Builder options, Object... sources) throws Exception {
    return Miner.of(options.build(), executors)
        .mine(List.of(sources).stream().map(Object::toString).toList());
  }

  static List<Row> rows(Harvest harvest) {
    byte[] lines = String.join("\n", harvest.rows().toList()).getBytes(UTF_8);
    return Rows.read("tasks", new ByteArrayInputStream(lines)).toList();
  }

  static List<Row> rows(Harvest harvest, String function) {
    return rows(harvest).stream().filter(row -> name(row).equals(function)).toList();
  }

  static List<String> names(Harvest harvest) {
    return rows(harvest).stream().map(MiningTestBase::name).distinct().toList();
  }

  private static String name(Row row) {
    return row.string("id").replaceFirst("-.*", "");
  }

  static Map<String, Integer> drops(Harvest harvest) {
    return harvest.funnel().drops().stream()
        .collect(toMap(drop -> drop.stage() + ": " + drop.reason(), Funnel.Drop::functions));
  }

  /** An audit makes each task's own call again, with none of the miner's code. */
  void assertEveryReferencePasses(Harvest harvest) throws Exception {
    Path file = temp.resolve("tasks.jsonl");
    harvest.write(file);
    Findings findings = Audit.of(Exe.outputPrediction(file)).run(executors);
    assertThat(findings.tasks()).isPositive();
    assertThat(findings.flagged()).isEmpty();
    Suite inputs = Exe.inputPrediction(file);
    Results results = Evaluation.of(inputs).referenceAnswers().executors(executors).run();
    assertThat(results.attempts()).allMatch(each -> each.verdict().passed());
  }
}
