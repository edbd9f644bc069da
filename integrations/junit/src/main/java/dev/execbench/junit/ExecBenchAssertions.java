package dev.execbench.junit;

import dev.execbench.result.Results;
import org.assertj.core.api.Assertions;

/**
 * The entry to the assertions. Importing its {@code assertThat} brings AssertJ's own overloads too:
 * an import by name hides a wildcard one, and would otherwise break a test's other assertions.
 * Thread-safe.
 */
public final class ExecBenchAssertions extends Assertions {
  private ExecBenchAssertions() {}

  public static ResultsAssert assertThat(Results results) {
    return new ResultsAssert(Subject.of(results));
  }
}
