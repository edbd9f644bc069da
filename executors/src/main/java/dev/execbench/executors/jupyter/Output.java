package dev.execbench.executors.jupyter;

import dev.execbench.value.Bytes;

/**
 * One thing that a cell put out.
 *
 * @param kind what it is
 * @param data a PNG file for a figure, and otherwise text
 */
public record Output(Kind kind, Bytes data) {
  /** The kinds of output. */
  public enum Kind {
    STDOUT,
    STDERR,
    /** The value of the last expression, or one that was displayed. */
    RESULT,
    /** A traceback. */
    ERROR,
    FIGURE
  }
}
