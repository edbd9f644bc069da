package dev.execbench.suites.humaneval;

import dev.execbench.data.DataSet;
import dev.execbench.data.Row;
import dev.execbench.exec.Limits;
import dev.execbench.model.Sampling;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.internal.PaperProtocol;
import dev.execbench.suites.internal.Prompt;
import dev.execbench.suites.internal.Settings;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.suites.internal.function.FunctionProblem;
import dev.execbench.suites.internal.function.FunctionTask;
import dev.execbench.suites.internal.function.TestScript;
import dev.execbench.suites.internal.python.Calls;
import dev.execbench.suites.internal.python.Source;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import java.util.List;
import java.util.Set;

/**
 * HumanEval (Chen et al., 2021): 164 Python functions to complete from a signature and a docstring,
 * each with hidden tests. Thread-safe.
 *
 * <p>Settings: {@code template}, {@code repair-turns} and {@code time-limit}.
 */
public final class HumanEval {
  private static final String ID = "humaneval";

  private static final DataSet DATA =
      DataSet.of(
          "humaneval/HumanEval.jsonl.gz",
          "https://raw.githubusercontent.com/openai/human-eval/6d43fb980f9fee3c892a914eda09951f772ad10d/data/HumanEval.jsonl.gz",
          "b796127e635a67f93fb35c04f4cb03cf06f38c8072ee7cee8833d7bee06979ef");

  private static final List<String> DIFFERENCES =
      List.of(
          "A chat model is asked for the whole function; the authors had base models continue it.",
          "The limit of 3 s is CPU time, not wall-clock time.");

  private HumanEval() {}

  public static Suite suite() {
    return suite(SuiteOptions.DEFAULT);
  }

  public static Suite suite(SuiteOptions options) {
    Settings settings = new Settings(ID, options);
    Prompt prompt = FunctionTask.stubPrompt(settings);
    Limits limits = settings.limits(Limits.DEFAULT);
    int turns = settings.repairTurns();
    List<FunctionTask> tasks =
        TaskFile.read(
            options,
            HumanEval.class,
            DATA::locate,
            row -> new FunctionTask(problem(row, limits), prompt, turns));
    return Suite.builder(ID, tasks)
        .promptHash(prompt.hash())
        .settings(options.settings())
        .languages(Set.of(Calls.PYTHON))
        .metrics(List.of(PassAtK.of(1)))
        .protocol(new PaperProtocol(HumanEval::sampling, 200, DIFFERENCES))
        .build();
  }

  private static FunctionProblem problem(Row row, Limits limits) {
    String stub = row.string("prompt");
    String name = row.string("entry_point");
    if (!Source.defines(stub, name)) {
      throw row.error("the prompt does not define " + name);
    }
    return FunctionProblem.builder(TaskFile.id(row))
        .fields(List.of(stub, name))
        .stub(stub)
        .names(List.of(name))
        .tests(TestScript.of(row, row.string("test"), List.of(name)))
        .solution(row.optionalString("canonical_solution"))
        .limits(limits)
        .build();
  }

  private static Sampling sampling(int k) {
    return Sampling.builder().temperature(k == 1 ? 0.2 : 0.8).topP(0.95).build();
  }
}
