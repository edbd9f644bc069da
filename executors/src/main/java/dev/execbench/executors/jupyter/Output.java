package dev.execbench.executors.jupyter;

import com.google.auto.value.AutoValue;
import dev.execbench.value.Bytes;

/** One thing that a cell put out. Immutable. */
@AutoValue
public abstract class Output {
  /** The kinds of output. */
  public enum Kind {
    /** What the cell printed. */
    STDOUT,
    /** What it wrote to standard error, such as a warning. */
    STDERR,
    /** The value of the last expression, or one that was displayed. */
    RESULT,
    /** A traceback. */
    ERROR,
    /** A picture. */
    FIGURE
  }

  Output() {}

  /** An output, such as one that a notebook has stored. */
  public static Output of(Kind kind, Bytes data) {
    return new AutoValue_Output(kind, data);
  }

  /** What it is. */
  public abstract Kind kind();

  /** A PNG file for a figure, and otherwise text. */
  public abstract Bytes data();
}
