package dev.execbench.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.value.AutoValue;

/**
 * What a model's tokens cost, in any one currency. The user gives them; we keep no price list.
 * Immutable.
 */
@AutoValue
public abstract class Prices {
  Prices() {}

  public static Prices perMillionTokens(double input, double output) {
    checkArgument(
        input >= 0 && output >= 0 && Double.isFinite(input + output),
        "prices must be 0 or more, not %s and %s",
        input,
        output);
    return new AutoValue_Prices(input, output);
  }

  public abstract double inputPerMillion();

  public abstract double outputPerMillion();

  public final double cost(Usage usage) {
    return (usage.inputTokens() * inputPerMillion() + usage.outputTokens() * outputPerMillion())
        / 1e6;
  }
}
