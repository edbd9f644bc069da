package dev.execbench.junit;

import dev.execbench.result.Results;

/**
 * The entry to the assertions. It can be imported statically beside AssertJ's own {@code
 * assertThat}: Java picks this one for {@link Results}, and AssertJ's for everything else.
 */
public final class ExecBenchAssertions {
  private ExecBenchAssertions() {}

  public static ResultsAssert assertThat(Results results) {
    return new ResultsAssert(Subject.of(results));
  }
}
