package dev.execbench.suites.codescope;

import com.google.auto.service.AutoService;
import dev.execbench.error.InputException;
import dev.execbench.result.Metric;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes {@link CodeScope}'s suites by name, for {@link java.util.ServiceLoader}. Thread-safe. */
@AutoService(SuiteProvider.class)
public final class CodeScopeProvider implements SuiteProvider {
  @Override
  public Map<String, String> suites() {
    return Arrays.stream(CodeScope.values())
        .collect(Collectors.toMap(CodeScope::id, suite -> "CodeScope: " + suite.description()));
  }

  @Override
  public Suite create(String id, SuiteOptions options) {
    return named(id).suite(options);
  }

  @Override
  public List<Metric> metrics(String id) {
    return named(id).metrics();
  }

  @Override
  public Optional<Map<String, List<String>>> answers(Suite suite, Path file) {
    return named(suite.id()).answers(suite, file);
  }

  private static CodeScope named(String id) {
    return Arrays.stream(CodeScope.values())
        .filter(suite -> suite.id().equals(id))
        .findFirst()
        .orElseThrow(() -> new InputException("CodeScope has no suite '" + id + "'"));
  }
}
