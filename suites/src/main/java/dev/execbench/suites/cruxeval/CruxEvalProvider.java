package dev.execbench.suites.cruxeval;

import com.google.auto.service.AutoService;
import dev.execbench.result.Metric;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.util.List;
import java.util.Map;

/** Makes {@link CruxEval}'s suites by name. */
@AutoService(SuiteProvider.class)
public final class CruxEvalProvider implements SuiteProvider {
  @Override
  public Map<String, String> suites() {
    return Map.of(
        CruxEval.INPUT, "CRUXEval: find an input that gives a Python function's output",
        CruxEval.OUTPUT, "CRUXEval: predict what a Python function returns");
  }

  @Override
  public Suite create(String id, SuiteOptions options) {
    return id.equals(CruxEval.INPUT)
        ? CruxEval.inputPrediction(options)
        : CruxEval.outputPrediction(options);
  }

  @Override
  public List<Metric> metrics(String id) {
    return CruxEval.METRICS;
  }
}
