package dev.execbench.suites.internal.catalog;

import static java.util.stream.Collectors.toUnmodifiableMap;

import com.google.auto.service.AutoService;
import dev.execbench.error.InputException;
import dev.execbench.result.Metric;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.cibench.CiBench;
import dev.execbench.suites.cruxeval.CruxEval;
import dev.execbench.suites.custom.Custom;
import dev.execbench.suites.exe.Exe;
import dev.execbench.suites.humaneval.HumanEval;
import dev.execbench.suites.mbpp.Mbpp;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Makes every built-in suite by name, except CodeScope's, which have a provider of their own. */
@AutoService(SuiteProvider.class)
public final class BuiltInSuites implements SuiteProvider {
  private record Entry(
      String id, String description, Function<SuiteOptions, Suite> factory, List<Metric> metrics) {
    Entry(String id, String description, Function<SuiteOptions, Suite> factory) {
      this(id, description, factory, List.of(PassAtK.of(1)));
    }
  }

  private static final List<Entry> ENTRIES =
      List.of(
          new Entry(
              "cruxeval-input",
              "CRUXEval: find an input that gives a Python function's output",
              CruxEval::inputPrediction),
          new Entry(
              "cruxeval-output",
              "CRUXEval: predict what a Python function returns",
              CruxEval::outputPrediction),
          new Entry(
              "humaneval",
              "HumanEval: complete a Python function from its docstring",
              HumanEval::suite),
          new Entry(
              "mbpp",
              "MBPP: write a Python function from a sentence and its assertions",
              Mbpp::suite),
          new Entry("custom", "Your own tasks, from a JSON Lines file", Custom::suite),
          new Entry(
              "exe", "EXE: predict outputs, inputs or traces of functions that you mined", Exe::of),
          new Entry(
              "cibench",
              "Data analysis, step by step, in a Jupyter kernel",
              CiBench::suite,
              List.of(
                  CiBench.EXECUTABLE_RATE,
                  CiBench.TOOL_CALL_RATE,
                  CiBench.NUMERIC_ACCURACY,
                  CiBench.TEXT_SCORE,
                  CiBench.VISUALIZATION_SCORE)));

  @Override
  public Map<String, String> suites() {
    return ENTRIES.stream().collect(toUnmodifiableMap(Entry::id, Entry::description));
  }

  @Override
  public Suite create(String id, SuiteOptions options) {
    return entry(id).factory().apply(options);
  }

  @Override
  public List<Metric> metrics(String id) {
    return entry(id).metrics();
  }

  private static Entry entry(String id) {
    return ENTRIES.stream()
        .filter(entry -> entry.id().equals(id))
        .findFirst()
        .orElseThrow(() -> new InputException("There is no built-in suite '" + id + "'"));
  }
}
