package dev.execbench.suites.codescope.internal.generation;

import dev.execbench.data.Row;
import dev.execbench.result.Metric;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.codescope.internal.Assembly;
import dev.execbench.suites.codescope.internal.Fields;
import dev.execbench.suites.codescope.internal.Item;
import dev.execbench.suites.codescope.internal.Part;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import java.util.List;
import java.util.Set;

/** Solves a problem in a given language. */
public final class Synthesis implements Part {
  @Override
  public Suite suite(String id, SuiteOptions options) {
    Assembly parts =
        new Assembly(id, options, List.of("problem", "language"), "repair-turns", "time-limit");
    List<Item> items = parts.read("program_synthesis_data.jsonl", row -> item(row, parts));
    return parts.suite(items, metrics(), 0.5, 5);
  }

  @Override
  public List<Metric> metrics() {
    return List.of(PassAtK.of(1));
  }

  @Override
  public List<String> replies(Row row) {
    return Fields.numberedReplies(row, "program_synthesis");
  }

  @Override
  public String key(Row row) {
    return Fields.hash(row, "src_uid", "description", "lang_cluster");
  }

  private Item item(Row row, Assembly parts) {
    String language = Fields.language(row, "lang_cluster");
    Trial trial = Trial.of(row, language, parts.limits());
    String[] values = {Fields.statement(row), row.string("lang_cluster")};
    return new Item(
        language + "/" + TaskFile.id(row),
        key(row),
        trial.fingerprint(values[0]),
        Trial.tags(row, language),
        Set.of(language),
        "",
        Fields.solution(row),
        trial.play(parts, values),
        executors -> trial.truncation());
  }
}
