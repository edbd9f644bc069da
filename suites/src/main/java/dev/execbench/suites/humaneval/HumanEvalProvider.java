package dev.execbench.suites.humaneval;

import com.google.auto.service.AutoService;
import dev.execbench.result.Metric;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.util.List;
import java.util.Map;

/** Makes {@link HumanEval}'s suite by name. */
@AutoService(SuiteProvider.class)
public final class HumanEvalProvider implements SuiteProvider {
  @Override
  public Map<String, String> suites() {
    return Map.of(HumanEval.ID, "HumanEval: complete a Python function from its docstring");
  }

  @Override
  public Suite create(String id, SuiteOptions options) {
    return HumanEval.suite(options);
  }

  @Override
  public List<Metric> metrics(String id) {
    return HumanEval.METRICS;
  }
}
