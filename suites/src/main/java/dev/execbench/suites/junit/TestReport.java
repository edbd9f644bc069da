package dev.execbench.suites.junit;

import com.google.common.collect.ImmutableMap;
import dev.execbench.exec.Execution;
import dev.execbench.result.Verdict;
import java.util.Map;

/**
 * How an answer did on JUnit tests.
 *
 * @param verdict a pass only if the run reached its end and every test passed
 * @param tests by name, such as {@code SlugsTest > dropsAccents()}. One that never ended has the
 *     verdict of whatever stopped the run. Disabled tests are left out; aborted ones fail.
 * @param execution its standard error has the compiler's messages, or all that the tests printed
 */
public record TestReport(Verdict verdict, Map<String, Verdict> tests, Execution execution) {
  public TestReport {
    tests = ImmutableMap.copyOf(tests);
  }
}
