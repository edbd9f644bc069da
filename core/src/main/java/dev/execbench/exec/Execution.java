package dev.execbench.exec;

import com.google.auto.value.AutoValue;
import com.google.common.collect.ImmutableSortedMap;
import dev.execbench.value.Bytes;
import java.time.Duration;
import java.util.Map;

/** What happened when a program ran. Immutable. */
@AutoValue
public abstract class Execution {
  Execution() {}

  public static Builder builder(Status status) {
    return new AutoValue_Execution.Builder()
        .status(status)
        .exitCode(status == Status.OK ? 0 : 1)
        .stdout(Bytes.EMPTY)
        .stderr(Bytes.EMPTY)
        .detail("")
        .cpuTime(Duration.ZERO)
        .peakMemoryBytes(0)
        .files(Map.of());
  }

  public abstract Status status();

  /** The exit code, or 128 plus the number of the signal that ended the program. */
  public abstract int exitCode();

  /** Whole, unless the status is {@link Status#OUTPUT_LIMIT}. */
  public abstract Bytes stdout();

  /** For a compile error, the compiler's messages. */
  public abstract Bytes stderr();

  /** The executor's own words, such as which limit was passed, or which signal came; or empty. */
  public abstract String detail();

  public abstract Duration cpuTime();

  public abstract long peakMemoryBytes();

  /** Those of {@link Program#collect()} that the program wrote. */
  public abstract Map<String, Bytes> files();

  public abstract Builder toBuilder();

  /** Builds an {@link Execution}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    public abstract Builder status(Status status);

    public abstract Builder exitCode(int code);

    public abstract Builder stdout(Bytes stdout);

    public abstract Builder stderr(Bytes stderr);

    public abstract Builder detail(String detail);

    public abstract Builder cpuTime(Duration time);

    public abstract Builder peakMemoryBytes(long bytes);

    public abstract Builder files(Map<String, Bytes> files);

    abstract Map<String, Bytes> files();

    abstract Execution autoBuild();

    public final Execution build() {
      return files(ImmutableSortedMap.copyOf(files())).autoBuild();
    }
  }
}
