package dev.execbench.internal.parts;

import dev.execbench.model.Usage;
import java.io.Serializable;

/** The tokens that a part of a run has spent, and how many of its attempts are left. */
public record Survey(long inputTokens, long outputTokens, int left) implements Serializable {
  static final Survey NONE = new Survey(0, 0, 0);

  Survey plus(Survey other) {
    return new Survey(
        inputTokens + other.inputTokens, outputTokens + other.outputTokens, left + other.left);
  }

  Usage spent() {
    return Usage.of(inputTokens, outputTokens);
  }
}
