package dev.execbench.suites.cruxeval;

import dev.execbench.data.DataSet;
import dev.execbench.data.Row;
import dev.execbench.exec.Limits;
import dev.execbench.model.Sampling;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.internal.PaperProtocol;
import dev.execbench.suites.internal.Settings;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.suites.internal.predict.Prediction;
import dev.execbench.suites.internal.predict.Problem;
import dev.execbench.suites.internal.python.Calls;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.Task;
import java.util.List;
import java.util.Set;

/**
 * CRUXEval (Gu et al., 2024): 800 short Python functions, each with an input and its output. The
 * model is shown the function and one of the two, and predicts the other. Thread-safe.
 *
 * <p>Settings: {@code prompt} ({@code direct} or {@code cot}), {@code template}, {@code
 * repair-turns} and {@code time-limit}.
 */
public final class CruxEval {
  private static final String INPUT = "cruxeval-input";
  private static final String OUTPUT = "cruxeval-output";

  private static final DataSet DATA =
      DataSet.of(
          "cruxeval/cruxeval.jsonl",
          "https://raw.githubusercontent.com/facebookresearch/cruxeval/190faf16d175b5847b0af05d937872b1fb395942/data/cruxeval.jsonl",
          "8368b81047dc5014e4caf5a2f97604eff7644e0ecd7415e3ceeb184bbc2e0c96");

  private static final List<String> DIFFERENCES =
      List.of(
          "The prompts have the authors' tags and stop word, but our wording and examples.",
          "The token limit and top-p are left to you or the provider.",
          "A reply with no answer counts as a failure, and is never left out of n.");

  private CruxEval() {}

  /** Given the function and its input, state what it returns. */
  public static Suite outputPrediction() {
    return outputPrediction(SuiteOptions.DEFAULT);
  }

  public static Suite outputPrediction(SuiteOptions options) {
    return suite(OUTPUT, Prediction.Side.OUTPUT, options);
  }

  /** Given the function and what it returns, find any input that gives that. */
  public static Suite inputPrediction() {
    return inputPrediction(SuiteOptions.DEFAULT);
  }

  public static Suite inputPrediction(SuiteOptions options) {
    return suite(INPUT, Prediction.Side.INPUT, options);
  }

  private static Suite suite(String id, Prediction.Side side, SuiteOptions options) {
    Settings settings = new Settings(id, options, "prompt");
    Prediction prediction = new Prediction(side, settings);
    Limits limits = settings.limits(Limits.DEFAULT);
    List<Task> tasks =
        TaskFile.read(options, CruxEval.class, DATA::locate, row -> task(prediction, row, limits));
    return Suite.builder(id, tasks)
        .promptHash(prediction.promptHash())
        .settings(options.settings())
        .languages(Set.of(Calls.PYTHON))
        .metrics(List.of(PassAtK.of(1)))
        .protocol(new PaperProtocol(CruxEval::sampling, 10, DIFFERENCES))
        .build();
  }

  private static Task task(Prediction prediction, Row row, Limits limits) {
    Problem problem = Problem.of(row);
    return prediction.task(problem, limits, problem.tags());
  }

  private static Sampling sampling(int k) {
    return Sampling.builder().temperature(k == 1 ? 0.2 : 0.8).build();
  }
}
