package dev.execbench.suites.codescope.internal.generation;

import dev.execbench.data.Row;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.result.Metric;
import dev.execbench.result.Reason;
import dev.execbench.result.Verdict;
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
import java.util.stream.IntStream;

/** Fixes a program, given how it failed; and with {@code repair-turns}, how each fix failed. */
public final class Repair implements Part {
  @Override
  public Suite suite(String id, SuiteOptions options) {
    List<String> fields = List.of("code", "problem", "outcome", "language");
    Assembly parts = new Assembly(id, options, fields, "repair-turns", "time-limit");
    List<Item> items = parts.read("code_repair_data.jsonl", row -> item(row, parts));
    List<Metric> metrics =
        IntStream.rangeClosed(1, parts.repairTurns() + 1)
            .<Metric>mapToObj(DebugSuccessRate::new)
            .toList();
    return parts.suite(items, metrics, 0.5, 1);
  }

  /** A stored run may have any number of rounds; pass@1 is the rate after its last. */
  @Override
  public List<Metric> metrics() {
    return List.of(new DebugSuccessRate(1), PassAtK.of(1));
  }

  @Override
  public List<String> replies(Row row) {
    return Fields.numberedReplies(row, "code_repairing");
  }

  @Override
  public String key(Row row) {
    return Fields.hash(row, "source_code", "src_uid");
  }

  private Item item(Row row, Assembly parts) {
    String language = Fields.language(row, "lang_cluster");
    String runtime = row.optionalString("lang").filter(name -> !name.isBlank()).orElse(language);
    String code = TaskFile.nonBlank(row, "source_code");
    Trial trial = Trial.of(row, language, parts.limits()).inVersion(runtime);
    String[] values = {code, Fields.statement(row), Fields.text(row, "execute_outcome"), runtime};
    Item.Play play = trial.play(parts, values);
    // One such row must not stop the whole run, as a missing toolchain does.
    boolean python2 = Runtimes.isPython2(runtime);
    String absent = "no runtime for " + runtime;
    return new Item(
        language + "/" + TaskFile.id(row),
        key(row),
        trial.fingerprint(String.join("\0", values)),
        Trial.tags(row, language),
        python2 ? Set.of() : Set.of(trial.runtime()),
        "",
        Fields.solution(row),
        context ->
            python2
                ? Verdict.of(Reason.HARNESS_ERROR, "There is " + absent)
                : play.attempt(context),
        executors -> python2 ? Optional.of(absent) : flaw(trial, code, executors));
  }

  private static Optional<String> flaw(Trial trial, String code, ExecutorSet executors)
      throws InterruptedException {
    return trial.truncation().isEmpty() && trial.failure(executors, code).isEmpty()
        ? Optional.of("the program passes without a repair")
        : trial.truncation();
  }
}
