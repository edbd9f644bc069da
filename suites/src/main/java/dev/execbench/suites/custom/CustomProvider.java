package dev.execbench.suites.custom;

import com.google.auto.service.AutoService;
import dev.execbench.result.Metric;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.util.List;
import java.util.Map;

/** Makes {@link Custom}'s suite by name. */
@AutoService(SuiteProvider.class)
public final class CustomProvider implements SuiteProvider {
  @Override
  public Map<String, String> suites() {
    return Map.of(Custom.ID, "Your own tasks, from a JSON Lines file");
  }

  @Override
  public Suite create(String id, SuiteOptions options) {
    return Custom.suite(options);
  }

  @Override
  public List<Metric> metrics(String id) {
    return Custom.METRICS;
  }
}
