package dev.execbench.suites.internal;

import com.google.common.base.Ascii;
import dev.execbench.data.Row;
import dev.execbench.data.Rows;
import dev.execbench.error.InputException;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.Task;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads a suite's tasks from the user's file, from its starter tasks or from its data set. */
public final class TaskFile {
  private static final String STARTER = "starter.jsonl";

  private TaskFile() {}

  /**
   * Reads and checks every row, so that a bad one is found before a token is spent.
   *
   * @param owner the class that {@code starter.jsonl} stands beside
   * @param dataSet finds the suite's own data, if that is wanted
   */
  public static <T extends Task> List<T> read(
      SuiteOptions options, Class<?> owner, Supplier<Path> dataSet, Function<Row, T> toTask) {
    return read(options, owner, STARTER, dataSet, toTask);
  }

  /** The same, for a package with several suites, each with a {@code starter} file of its own. */
  public static <T extends Task> List<T> read(
      SuiteOptions options,
      Class<?> owner,
      String starter,
      Supplier<Path> dataSet,
      Function<Row, T> toTask) {
    if (options.starter()) {
      if (options.data().isPresent()) {
        throw new InputException("Choose the starter tasks or a data file, not both");
      }
      return read(starter, Rows.read(starter, Resources.open(owner, starter)), toTask);
    }
    Path file = options.data().orElseGet(dataSet);
    return read(file.toString(), Rows.read(file), toTask);
  }

  private static <T extends Task> List<T> read(String name, Rows rows, Function<Row, T> toTask) {
    List<T> tasks = new ArrayList<>();
    Map<String, Integer> lines = new HashMap<>();
    try (rows) {
      for (Row row : rows) {
        T task = task(row, toTask);
        Integer first = lines.putIfAbsent(task.id(), row.line());
        if (first != null) {
          throw row.error("the id '" + task.id() + "' is also on line " + first);
        }
        tasks.add(task);
      }
    }
    if (tasks.isEmpty()) {
      throw new InputException(name + ": has no tasks");
    }
    return List.copyOf(tasks);
  }

  private static <T> T task(Row row, Function<Row, T> toTask) {
    String id = id(row);
    try {
      return toTask.apply(row);
    } catch (InputException e) {
      throw new InputException(
          e.getMessage() + " (task '" + Ascii.truncate(id, 100, "...") + "')", e);
    }
  }

  /** A text that a task cannot do without. */
  public static String nonBlank(Row row, String key) {
    String text = row.string(key);
    if (text.isBlank()) {
      throw row.error("'" + key + "' is empty");
    }
    return text;
  }

  /** A row's {@code task_id}, or else its {@code id}. */
  public static String id(Row row) {
    String id = row.id(row.has("task_id") ? "task_id" : "id");
    if (id.isBlank()) {
      throw row.error("the id is empty");
    }
    return id;
  }
}
