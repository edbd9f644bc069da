package dev.execbench.executors.judge;

import dev.execbench.exec.Execution;
import dev.execbench.result.Reason;

/**
 * How a program did on one test.
 *
 * @param execution with the program's output, CPU time and peak memory
 * @param reason {@code PASSED}, {@code WRONG_ANSWER}, or the way in which the program failed
 * @param detail the checker's or the executor's words; empty for a pass
 */
public record TestResult(TestCase test, Execution execution, Reason reason, String detail) {
  public boolean passed() {
    return reason == Reason.PASSED;
  }
}
