package dev.execbench.suites.mbpp;

import com.google.auto.service.AutoService;
import dev.execbench.result.Metric;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.util.List;
import java.util.Map;

/** Makes {@link Mbpp}'s suite by name. */
@AutoService(SuiteProvider.class)
public final class MbppProvider implements SuiteProvider {
  @Override
  public Map<String, String> suites() {
    return Map.of(Mbpp.ID, "MBPP: write a Python function from a sentence and its assertions");
  }

  @Override
  public Suite create(String id, SuiteOptions options) {
    return Mbpp.suite(options);
  }

  @Override
  public List<Metric> metrics(String id) {
    return Mbpp.METRICS;
  }
}
