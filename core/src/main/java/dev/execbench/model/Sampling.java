package dev.execbench.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.value.AutoValue;
import java.util.Optional;

/** How a model samples. A setting that is absent is left to the provider. Immutable. */
@AutoValue
public abstract class Sampling {
  /** Every setting left to the provider. */
  public static final Sampling DEFAULT = builder().build();

  Sampling() {}

  public static Builder builder() {
    return new AutoValue_Sampling.Builder();
  }

  public abstract Optional<Double> temperature();

  public abstract Optional<Double> topP();

  /** The most tokens in a reply, reasoning included. */
  public abstract Optional<Integer> maxTokens();

  /** The run's seed. The runner adds the sample's index to it, so that samples differ. */
  public abstract Optional<Long> seed();

  public abstract Builder toBuilder();

  /** Builds a {@link Sampling}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    public abstract Builder temperature(double temperature);

    public abstract Builder topP(double topP);

    public abstract Builder maxTokens(int tokens);

    public abstract Builder seed(long seed);

    abstract Sampling autoBuild();

    public final Sampling build() {
      Sampling sampling = autoBuild();
      double temperature = sampling.temperature().orElse(0.0);
      checkArgument(
          temperature >= 0 && Double.isFinite(temperature),
          "temperature must be 0 or more, not %s",
          temperature);
      double topP = sampling.topP().orElse(1.0);
      checkArgument(topP > 0 && topP <= 1, "top-p must be above 0 and at most 1, not %s", topP);
      int tokens = sampling.maxTokens().orElse(1);
      checkArgument(tokens > 0, "the token limit must be 1 or more, not %s", tokens);
      return sampling;
    }
  }
}
