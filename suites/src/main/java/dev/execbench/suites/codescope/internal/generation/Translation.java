package dev.execbench.suites.codescope.internal.generation;

import dev.execbench.data.Row;
import dev.execbench.error.InputException;
import dev.execbench.error.SetupException;
import dev.execbench.exec.ExecutorSet;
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
import java.util.Optional;
import java.util.Set;

/** Ports a program. The tag {@code language} is the target's. */
public final class Translation implements Part {
  @Override
  public Suite suite(String id, SuiteOptions options) {
    Assembly parts =
        new Assembly(
            id, options, List.of("code", "source", "language"), "repair-turns", "time-limit");
    List<Item> items = parts.read("code_translation_data.jsonl", row -> item(row, parts));
    return parts.suite(items, metrics(), 0.5, 1);
  }

  @Override
  public List<Metric> metrics() {
    return List.of(PassAtK.of(1));
  }

  @Override
  public List<String> replies(Row row) {
    return Fields.numberedReplies(row, "code_translation");
  }

  @Override
  public String key(Row row) {
    return Fields.hash(row, "source_code", "target_lang_cluster");
  }

  private Item item(Row row, Assembly parts) {
    String source = Fields.language(row, "source_lang_cluster");
    String target = Fields.language(row, "target_lang_cluster");
    String code = TaskFile.nonBlank(row, "source_code");
    Trial trial = Trial.of(row, target, parts.limits());
    String[] values = {code, row.string("source_lang_cluster"), row.string("target_lang_cluster")};
    return new Item(
            source + "-" + target + "/" + TaskFile.id(row),
            key(row),
            trial.fingerprint(code),
            Trial.tags(row, target),
            Set.of(target),
            "",
            Fields.solution(row),
            trial.play(parts, values),
            executors -> flaw(trial.in(source), code, executors))
        .tagged("source", source)
        .tagged("pair", source + " to " + target);
  }

  /**
   * A source that gives other outputs than the tests' has a faithful port that fails. One that does
   * not compile or run here, such as Python 2, can still be ported.
   */
  private static Optional<String> flaw(Trial trial, String code, ExecutorSet executors)
      throws InterruptedException {
    if (trial.truncation().isPresent()) {
      return trial.truncation();
    }
    try {
      return trial
          .failure(executors, code)
          .filter(failure -> failure.startsWith("wrong answer"))
          .map(failure -> "the program to port fails: " + failure);
    } catch (InputException | SetupException noRuntime) {
      return Optional.empty();
    }
  }
}
