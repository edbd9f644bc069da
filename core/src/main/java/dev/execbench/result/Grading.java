package dev.execbench.result;

/** By whose rules answers are judged. Each suite's page lists where the two differ. */
public enum Grading {
  /** What is right: the verdict is made outside the code under test. */
  STRICT,
  /** The verdict of the benchmark's own harness, for comparison with papers. Still sandboxed. */
  PUBLISHED
}
