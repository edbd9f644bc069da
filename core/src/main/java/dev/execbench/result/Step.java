package dev.execbench.result;

import com.google.auto.value.AutoValue;
import com.google.common.collect.ImmutableSortedMap;
import dev.execbench.exec.Status;
import java.util.Map;
import java.util.Optional;

/**
 * One thing that an attempt did, as metrics see it: a check, a repair round, a notebook cell. Steps
 * stay in memory, so long texts and pictures go in the attempt's {@link Transcript}. Immutable.
 */
@AutoValue
public abstract class Step {
  private static final int CLIP = 1000;

  Step() {}

  public static Builder builder(String kind) {
    return new AutoValue_Step.Builder().kind(kind).tags(Map.of()).measurements(Map.of());
  }

  /** {@code text}, cut to 1,000 characters and marked as cut, for values that no metric reads. */
  public static String clip(String text) {
    if (text.length() <= CLIP) {
      return text;
    }
    int end = CLIP - 3;
    return text.substring(0, Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end) + "...";
  }

  /** What sort of step this is, in the task's own word, such as {@code check} or {@code cell}. */
  public abstract String kind();

  /** Labels of this step alone, such as the library that a notebook cell uses. */
  public abstract Map<String, String> tags();

  /** How the model's code ended, if the step ran any. */
  public abstract Optional<Status> status();

  public abstract Optional<String> expected();

  public abstract Optional<String> actual();

  /** Named figures, such as line coverage. */
  public abstract Map<String, Double> measurements();

  public abstract Optional<Verdict> verdict();

  /** Builds a {@link Step}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    abstract Builder kind(String kind);

    public abstract Builder tags(Map<String, String> tags);

    public abstract Builder status(Status status);

    public abstract Builder expected(String expected);

    public abstract Builder actual(String actual);

    public abstract Builder measurements(Map<String, Double> measurements);

    public abstract Builder verdict(Verdict verdict);

    abstract Step autoBuild();

    public final Step build() {
      Step given = autoBuild();
      return tags(ImmutableSortedMap.copyOf(given.tags()))
          .measurements(ImmutableSortedMap.copyOf(given.measurements()))
          .autoBuild();
    }
  }
}
