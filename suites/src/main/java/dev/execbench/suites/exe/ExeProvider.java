package dev.execbench.suites.exe;

import com.google.auto.service.AutoService;
import dev.execbench.result.Metric;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.util.List;
import java.util.Map;

/** Makes {@link Exe}'s suite by name. */
@AutoService(SuiteProvider.class)
public final class ExeProvider implements SuiteProvider {
  @Override
  public Map<String, String> suites() {
    return Map.of(Exe.ID, "EXE: predict outputs, inputs or traces of functions that you mined");
  }

  @Override
  public Suite create(String id, SuiteOptions options) {
    return Exe.of(options);
  }

  @Override
  public List<Metric> metrics(String id) {
    return Exe.METRICS;
  }
}
