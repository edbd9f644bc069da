package dev.execbench.suites.codescope.internal.generation;

import dev.execbench.data.Row;
import dev.execbench.error.InputException;
import dev.execbench.result.Metric;
import dev.execbench.suites.codescope.internal.Assembly;
import dev.execbench.suites.codescope.internal.Fields;
import dev.execbench.suites.codescope.internal.Item;
import dev.execbench.suites.codescope.internal.Part;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Makes a right program faster, or smaller. Each row gives one task for each goal. */
public final class Optimization implements Part {
  @Override
  public Suite suite(String id, SuiteOptions options) {
    Assembly parts =
        new Assembly(id, options, List.of("code", "problem", "goal", "language"), "time-limit");
    ReadWriteLock machine = new ReentrantReadWriteLock(true);
    List<Item> items = new ArrayList<>();
    for (Goal goal : Goal.values()) {
      items.addAll(
          parts.read("code_optimization_data.jsonl", row -> item(row, goal, parts, machine)));
    }
    return parts.suite(items, metrics(), 0.7, 5);
  }

  @Override
  public List<Metric> metrics() {
    return List.of(
        new OptAtK(1, Goal.TIME),
        new OptAtK(1, Goal.MEMORY),
        new OptAtK(5, Goal.TIME),
        new OptAtK(5, Goal.MEMORY));
  }

  @Override
  public String key(Row row) {
    return Fields.hash(row, "src_uid", "time_baseline_source_code", "memory_baseline_source_code");
  }

  /** The authors' two result files have the same fields, and differ only by name. */
  @Override
  public String key(Row row, Path file) {
    String name = String.valueOf(file.getFileName());
    if (!name.startsWith("time_") && !name.startsWith("mem_")) {
      throw new InputException(file + ": the name must begin with time_ or mem_, to give the goal");
    }
    return key(row) + (name.startsWith("time_") ? Goal.TIME : Goal.MEMORY);
  }

  @Override
  public List<String> replies(Row row) {
    return Fields.numberedReplies(row, "optimization");
  }

  private Item item(Row row, Goal goal, Assembly parts, ReadWriteLock machine) {
    String language = Fields.language(row, "lang");
    String code = TaskFile.nonBlank(row, goal.label() + "_baseline_source_code");
    Trial trial = Trial.of(row, language, parts.limits());
    Contest contest = new Contest(goal, code, trial, machine);
    String[] values = {code, Fields.statement(row), goal.label(), row.string("lang")};
    return new Item(
        language + "/" + TaskFile.id(row) + "/" + goal.label(),
        key(row) + goal,
        trial.fingerprint(String.join("\0", values)),
        Map.of("language", language, "efficiency", goal.label()),
        Set.of(language),
        "",
        Fields.solution(row),
        context ->
            contest.judge(context, context.ask(parts.prompt().request(context.style(), values))),
        contest::flaw);
  }
}
