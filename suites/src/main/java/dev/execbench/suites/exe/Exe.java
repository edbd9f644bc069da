package dev.execbench.suites.exe;

import static java.util.stream.Collectors.toSet;

import dev.execbench.error.InputException;
import dev.execbench.result.Metric;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.internal.Settings;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * EXE: predict the execution of real functions, from a file that {@link
 * dev.execbench.suites.mining.Miner} wrote.
 *
 * <p>Settings: {@code predict} ({@code output}, {@code input} or {@code trace}), {@code prompt}
 * ({@code direct} or {@code cot}), {@code template}, {@code repair-turns} and {@code time-limit}.
 *
 * <p>Each method reads the whole file, and throws {@link InputException} for a bad row or a newer
 * format. The suites are immutable, and hold nothing to close.
 */
public final class Exe {
  static final String ID = "exe";
  static final List<Metric> METRICS = List.of(PassAtK.of(1));

  private Exe() {}

  /** Given the code and a call, state what it returns or which exception it raises. */
  public static Suite outputPrediction(Path tasks) {
    return predicting("output", tasks);
  }

  /** Given the code and a result, find any input that gives it. Tasks that raise are left out. */
  public static Suite inputPrediction(Path tasks) {
    return predicting("input", tasks);
  }

  /** State the variables at each checkpoint, then the result. Tasks with none are left out. */
  public static Suite tracePrediction(Path tasks) {
    return predicting("trace", tasks);
  }

  private static Suite predicting(String what, Path tasks) {
    return of(SuiteOptions.builder().data(tasks).settings(Map.of("predict", what)).build());
  }

  /** The suite that the {@code predict} setting chooses, from a file or from the starter tasks. */
  public static Suite of(SuiteOptions options) {
    Exam exam = exam(options);
    List<ExeTask> tasks = tasks(options, exam);
    return Suite.builder(ID, tasks)
        .promptHash(exam.prompt().hash())
        .settings(options.settings())
        .languages(tasks.stream().map(task -> task.item().language()).collect(toSet()))
        .metrics(
            exam.question() instanceof TraceQuestion
                ? List.of(PassAtK.of(1), TraceQuestion.CHECKPOINTS)
                : METRICS)
        .build();
  }

  static Exam exam(SuiteOptions options) {
    return Exam.of(new Settings(ID, options, "predict", "prompt"));
  }

  static List<ExeTask> tasks(SuiteOptions options, Exam exam) {
    Replay replay = new Replay();
    List<ExeTask> tasks =
        TaskFile.read(
                options,
                Exe.class,
                Exe::noData,
                row -> new ExeTask(Item.of(row, exam.limits()), exam, replay))
            .stream()
            .filter(task -> exam.question().suits(task.item()))
            .toList();
    if (tasks.isEmpty()) {
      throw new InputException(
          "%s: has no task for predict=%s"
              .formatted(options.data().orElse(Path.of("starter")), exam.name()));
    }
    tasks.forEach(task -> replay.expect(task.item()));
    return tasks;
  }

  private static Path noData() {
    throw new InputException(
        "The suite exe has no data of its own. Make some with execbench mine, and give it as"
            + " --data; or try --starter.");
  }
}
