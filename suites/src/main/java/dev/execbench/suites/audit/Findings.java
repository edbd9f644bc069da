package dev.execbench.suites.audit;

import com.google.common.collect.ImmutableMap;
import dev.execbench.Evaluation;
import dev.execbench.data.Row;
import dev.execbench.data.Rows;
import dev.execbench.error.InputException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What an {@link Audit} found. Immutable. */
public final class Findings {
  private final String suite;
  private final int tasks;
  private final ImmutableMap<String, String> flagged;
  private final ImmutableMap<String, String> unchecked;

  Findings(String suite, int tasks, Map<String, String> flagged, Map<String, String> unchecked) {
    this.suite = suite;
    this.tasks = tasks;
    this.flagged = ImmutableMap.copyOf(flagged);
    this.unchecked = ImmutableMap.copyOf(unchecked);
  }

  /**
   * Reads what {@code execbench audit --json} printed.
   *
   * @throws InputException if the file is anything else, or is about another suite
   */
  public static Findings read(Path file, String suite) {
    List<Row> rows;
    try (Rows source = Rows.read(file)) {
      rows = source.toList();
    }
    if (rows.size() != 1 || !rows.get(0).has("flagged")) {
      throw new InputException(file + ": expected the output of `execbench audit SUITE --json`");
    }
    Row row = rows.get(0);
    String audited = row.optionalString("suite").orElse(suite);
    if (!audited.equals(suite)) {
      throw row.error("this is an audit of " + audited + ", not of " + suite);
    }
    return new Findings(
        suite, (int) row.integer("tasks"), reasons(row, "flagged"), reasons(row, "unchecked"));
  }

  /** The id of the suite. */
  public String suite() {
    return suite;
  }

  /** How many tasks were audited. */
  public int tasks() {
    return tasks;
  }

  /** The reason for each flagged task, by its id, in task order. */
  public Map<String, String> flagged() {
    return flagged;
  }

  /**
   * The same for tasks that are not flagged, but that no reference answer passed: there is none, or
   * its attempt is unfinished.
   */
  public Map<String, String> unchecked() {
    return unchecked;
  }

  /** Leaves the flagged tasks out of {@code evaluation}, whose notes will say so. */
  public void leaveOutOf(Evaluation evaluation) {
    evaluation.leaveOut(flagged.keySet(), "an audit flagged them");
  }

  /** Such as {@code mbpp: 500 tasks, 497 sound, 2 flagged, 1 unchecked}. */
  @Override
  public String toString() {
    int sound = tasks - flagged.size() - unchecked.size();
    return "%s: %s task%s, %s sound, %s flagged, %s unchecked"
        .formatted(suite, tasks, tasks == 1 ? "" : "s", sound, flagged.size(), unchecked.size());
  }

  private static Map<String, String> reasons(Row row, String key) {
    Map<String, String> reasons = new LinkedHashMap<>();
    if (row.has(key)) {
      row.rows(key).forEach(task -> reasons.put(task.id("id"), task.string("reason")));
    }
    return reasons;
  }
}
