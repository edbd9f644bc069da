package dev.execbench.testing;

import com.google.auto.service.AutoService;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Ends a test class's output with a list of what was skipped, and for lack of what. */
@AutoService(TestExecutionListener.class)
public final class SkippedTests implements TestExecutionListener {
  private final Map<String, Integer> counts = new ConcurrentSkipListMap<>();

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
      counts.merge(result.getThrowable().map(Throwable::getMessage).orElse("?"), 1, Integer::sum);
    }
  }

  @Override
  public void testPlanExecutionFinished(TestPlan plan) {
    counts.forEach((lack, count) -> System.out.println("SKIPPED " + count + ": " + lack));
    counts.clear();
  }
}
