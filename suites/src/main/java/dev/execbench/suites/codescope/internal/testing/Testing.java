package dev.execbench.suites.codescope.internal.testing;

import dev.execbench.data.Row;
import dev.execbench.result.Metric;
import dev.execbench.suites.codescope.internal.Assembly;
import dev.execbench.suites.codescope.internal.Cases;
import dev.execbench.suites.codescope.internal.Fields;
import dev.execbench.suites.codescope.internal.Item;
import dev.execbench.suites.codescope.internal.Lengths;
import dev.execbench.suites.codescope.internal.Measured;
import dev.execbench.suites.codescope.internal.Part;
import dev.execbench.suites.internal.Fingerprint;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Writes tests for a right program. An attempt passes if the program passes all of them. */
public final class Testing implements Part {
  private static final Map<String, Lengths.Range> LENGTHS =
      Map.of(
          "python", new Lengths.Range(23, 422),
          "java", new Lengths.Range(Lengths.DATA, 1197),
          "c", new Lengths.Range(Lengths.DATA, 572),
          "cpp", new Lengths.Range(52, 782));

  @Override
  public Suite suite(String id, SuiteOptions options) {
    List<String> fields = List.of("code", "problem", "language");
    Assembly parts = new Assembly(id, options, fields, "coverage-tools", "time-limit");
    Coverage coverage = new Coverage(parts.tool("coverage-tools", "coverage"), parts.limits());
    List<Item> items =
        parts.read("automated_testing_data.jsonl", row -> item(row, parts, coverage));
    return parts.suite(Lengths.tag(items, LENGTHS), metrics(), 0, 1);
  }

  @Override
  public List<Metric> metrics() {
    return Stream.of(Subject.PASS_RATE, Coverage.LINES, Coverage.BRANCHES)
        .<Metric>map(name -> new Measured(name, Subject.KIND))
        .toList();
  }

  @Override
  public String key(Row row) {
    return Fields.hash(row, "source_code");
  }

  @Override
  public List<String> replies(Row row) {
    String key = "predicted_testcases";
    return row.has(key) ? List.of(Cases.text(row, key)) : Fields.reply(row, key);
  }

  private Item item(Row row, Assembly parts, Coverage coverage) {
    String language = Fields.language(row, "lang_cluster");
    if (!LENGTHS.containsKey(language)) {
      throw row.error("'lang_cluster' must be Python, Java, C or C++");
    }
    String code = TaskFile.nonBlank(row, "source_code");
    Subject subject = new Subject(language, code, parts.limits(), coverage);
    String[] values = {code, Fields.statement(row), row.string("lang_cluster")};
    String known =
        Stream.of("human_sample_testcases_1", "human_testcases")
            .filter(row::has)
            .map(key -> Cases.text(row, key))
            .findFirst()
            .orElse("");
    return new Item(
        language + "/" + TaskFile.id(row),
        key(row),
        Fingerprint.of(values),
        Map.of("language", language),
        Set.copyOf(List.of(language, "python")),
        code,
        known,
        context ->
            Measured.ask(
                context,
                parts.prompt().request(context.style(), values),
                reply -> subject.test(context, reply)),
        executors -> Optional.empty());
  }
}
