package dev.execbench.suites.cibench;

import com.google.auto.service.AutoService;
import dev.execbench.result.Metric;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.util.List;
import java.util.Map;

/** Makes {@link CiBench}'s suite by name. */
@AutoService(SuiteProvider.class)
public final class CiBenchProvider implements SuiteProvider {
  @Override
  public Map<String, String> suites() {
    return Map.of(CiBench.ID, "Data analysis, step by step, in a Jupyter kernel");
  }

  @Override
  public Suite create(String id, SuiteOptions options) {
    return CiBench.suite(options);
  }

  @Override
  public List<Metric> metrics(String id) {
    return CiBench.METRICS;
  }
}
