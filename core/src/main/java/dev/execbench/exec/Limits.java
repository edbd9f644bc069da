package dev.execbench.exec;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.value.AutoValue;
import java.time.Duration;
import java.util.Optional;

/**
 * What one run may use. Each limit covers the program and all the processes that it starts.
 * Immutable.
 */
@AutoValue
public abstract class Limits {
  private static final long MIB = 1 << 20;

  /** 3 s of CPU, 512 MiB of memory, 128 processes, 256 MiB of disk and 32 MiB of output. */
  public static final Limits DEFAULT = builder().build();

  Limits() {}

  /** A builder that starts from the defaults. */
  public static Builder builder() {
    return new AutoValue_Limits.Builder()
        .cpuTime(Duration.ofSeconds(3))
        .memoryBytes(512 * MIB)
        .stackBytes(256 * MIB)
        .processes(128)
        .diskBytes(256 * MIB)
        .outputBytes(32 * MIB);
  }

  /** User and system time. Waiting for a core or for the queue costs nothing. */
  public abstract Duration cpuTime();

  abstract Optional<Duration> chosenSleepTime();

  /** Resident memory. Address space that is only reserved does not count. */
  public abstract long memoryBytes();

  /** The main thread's stack; what it really uses counts as memory too. */
  public abstract long stackBytes();

  /** Processes and threads at one time. */
  public abstract int processes();

  /** The size of all files in the scratch directory. */
  public abstract long diskBytes();

  /** Standard output, standard error and collected files together. */
  public abstract long outputBytes();

  /**
   * The backstop for a program that waits: how long all its threads may sleep or block. Unless it
   * was set, twice the CPU limit and half a second. Unlike a wall clock, load does not use it up.
   */
  public final Duration sleepTime() {
    return chosenSleepTime().orElseGet(() -> cpuTime().multipliedBy(2).plusMillis(500));
  }

  public abstract Builder toBuilder();

  /** Builds {@link Limits}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    public abstract Builder cpuTime(Duration time);

    abstract Builder chosenSleepTime(Duration time);

    public final Builder sleepTime(Duration time) {
      return chosenSleepTime(time);
    }

    public abstract Builder memoryBytes(long bytes);

    public abstract Builder stackBytes(long bytes);

    public abstract Builder processes(int count);

    public abstract Builder diskBytes(long bytes);

    public abstract Builder outputBytes(long bytes);

    abstract Limits autoBuild();

    /**
     * Builds the limits.
     *
     * @throws IllegalArgumentException if one is out of range
     */
    public final Limits build() {
      Limits limits = autoBuild();
      checkTime("cpuTime", limits.cpuTime());
      limits.chosenSleepTime().ifPresent(time -> checkTime("sleepTime", time));
      checkRange("memoryBytes", limits.memoryBytes(), 1L << 50);
      checkRange("stackBytes", limits.stackBytes(), 1L << 40);
      checkRange("processes", limits.processes(), 1 << 20);
      checkRange("diskBytes", limits.diskBytes(), 1L << 50);
      checkRange("outputBytes", limits.outputBytes(), 1L << 30);
      return limits;
    }

    private static void checkTime(String name, Duration time) {
      checkArgument(
          time.compareTo(Duration.ofMillis(1)) >= 0 && time.toDays() < 365,
          "%s must be from 1 ms to a year, not %s",
          name,
          time);
    }

    private static void checkRange(String name, long value, long most) {
      checkArgument(
          value > 0 && value <= most, "%s must be from 1 to %s, not %s", name, most, value);
    }
  }
}
