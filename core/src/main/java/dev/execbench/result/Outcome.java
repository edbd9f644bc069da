package dev.execbench.result;

/** How an attempt ended. There are three outcomes, never two. */
public enum Outcome {
  PASSED,
  /** The model's fault. */
  FAILED,
  /** Our fault or the provider's: counted beside a score, never as zero. */
  UNFINISHED
}
