package dev.execbench.suites.custom;

import dev.execbench.error.InputException;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.internal.Settings;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.Task;
import java.nio.file.Path;
import java.util.List;

/**
 * Your own tasks, one to a line of a JSON Lines file: a Python function with tests, a program in
 * any language that reads standard input, or a call whose result or input is to be predicted. One
 * file may mix them. The suite's page in the manual gives the fields. Thread-safe.
 *
 * <p>Settings: {@code prompt} ({@code direct} or {@code cot}, for predictions), {@code template},
 * {@code repair-turns} and {@code time-limit}.
 */
public final class Custom {
  private static final String ID = "custom";

  private Custom() {}

  /**
   * Reads and checks the tasks in {@code file}.
   *
   * @throws InputException if a row is wrong; the message gives its line, its id and the cause
   */
  public static Suite suite(Path file) {
    return suite(SuiteOptions.builder().data(file).build());
  }

  public static Suite suite(SuiteOptions options) {
    CustomRows rows = new CustomRows(new Settings(ID, options, "prompt"));
    List<Task> tasks = TaskFile.read(options, Custom.class, Custom::noFile, rows::task);
    if (options.settings().containsKey("prompt") && !rows.hasPredictions()) {
      throw new InputException("The setting prompt is for prediction tasks, and the file has none");
    }
    return Suite.builder(ID, tasks)
        .promptHash(rows.promptHash())
        .settings(options.settings())
        .languages(rows.languages())
        .metrics(List.of(PassAtK.of(1)))
        .build();
  }

  private static Path noFile() {
    throw new InputException("The custom suite needs a file of tasks as its data (--data FILE)");
  }
}
