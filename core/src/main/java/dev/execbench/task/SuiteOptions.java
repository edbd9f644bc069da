package dev.execbench.task;

import com.google.auto.value.AutoValue;
import com.google.common.collect.ImmutableSortedMap;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** How to make a suite by name, as the command line and a stored run do. Immutable. */
@AutoValue
public abstract class SuiteOptions {
  /** The suite's own data set and settings. */
  public static final SuiteOptions DEFAULT = builder().build();

  SuiteOptions() {}

  public static Builder builder() {
    return new AutoValue_SuiteOptions.Builder().starter(false).settings(Map.of());
  }

  /** The data to read, in place of the suite's own data set. */
  public abstract Optional<Path> data();

  /** Whether to take the few starter tasks in the jar, which need no download. */
  public abstract boolean starter();

  /**
   * Settings by name, such as {@code prompt=cot} or {@code repair-turns=2}. A suite refuses a name
   * that it does not know, and lists those that it does.
   */
  public abstract Map<String, String> settings();

  public abstract Builder toBuilder();

  /** Builds {@link SuiteOptions}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    public abstract Builder data(Path data);

    public abstract Builder starter(boolean starter);

    public abstract Builder settings(Map<String, String> settings);

    abstract Map<String, String> settings();

    abstract SuiteOptions autoBuild();

    public final SuiteOptions build() {
      return settings(ImmutableSortedMap.copyOf(settings())).autoBuild();
    }
  }
}
