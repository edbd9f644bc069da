package dev.execbench.model;

import com.google.auto.value.AutoValue;

/** The tokens that a provider counted. Immutable. */
@AutoValue
public abstract class Usage {
  public static final Usage NONE = of(0, 0);

  Usage() {}

  public static Usage of(long inputTokens, long outputTokens) {
    return new AutoValue_Usage(inputTokens, outputTokens);
  }

  /** The prompt's tokens, cached ones included. */
  public abstract long inputTokens();

  /** The reply's tokens, reasoning included. */
  public abstract long outputTokens();

  public final long totalTokens() {
    return inputTokens() + outputTokens();
  }

  public final Usage plus(Usage other) {
    return other.totalTokens() == 0
        ? this
        : of(inputTokens() + other.inputTokens(), outputTokens() + other.outputTokens());
  }
}
