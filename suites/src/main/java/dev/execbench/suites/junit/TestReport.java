package dev.execbench.suites.junit;

import com.google.auto.value.AutoValue;
import com.google.common.collect.ImmutableMap;
import dev.execbench.exec.Execution;
import dev.execbench.result.Verdict;
import java.util.Map;

/** How an answer did on JUnit tests. Immutable. */
@AutoValue
public abstract class TestReport {
  TestReport() {}

  static TestReport of(Verdict verdict, Map<String, Verdict> tests, Execution execution) {
    return new AutoValue_TestReport(verdict, ImmutableMap.copyOf(tests), execution);
  }

  /** A pass only if the run reached its end and every test passed. */
  public abstract Verdict verdict();

  /**
   * By name, such as {@code SlugsTest > dropsAccents()}. One that never ended has the verdict of
   * whatever stopped the run. Disabled tests are left out; aborted ones fail.
   */
  public abstract Map<String, Verdict> tests();

  /** Its standard error has the compiler's messages, or all that the tests printed. */
  public abstract Execution execution();
}
