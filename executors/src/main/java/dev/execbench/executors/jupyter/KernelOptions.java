package dev.execbench.executors.jupyter;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.value.AutoValue;
import dev.execbench.value.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** What a kernel runs in, sees and may use. Immutable. */
@AutoValue
public abstract class KernelOptions {
  /** The environment {@code notebook}, no files, 60 s for a cell and 2 GiB of memory. */
  public static final KernelOptions DEFAULT = builder().build();

  KernelOptions() {}

  /** A builder that starts from the defaults. */
  public static Builder builder() {
    return new AutoValue_KernelOptions.Builder()
        .environment("notebook")
        .files(Map.of())
        .mounts(Map.of())
        .cellTime(Duration.ofSeconds(60))
        .memoryBytes(2L << 30);
  }

  /** The name of a Python environment that has {@code ipykernel}. */
  public abstract String environment();

  /** Files by relative name, of which each kernel gets a copy. */
  public abstract Map<String, Bytes> files();

  /** Files or folders by relative name, shown read-only and not copied. */
  public abstract Map<String, Path> mounts();

  /**
   * How long one cell may run, by the clock. The kernel's start is not charged to it. In its whole
   * life a kernel may use ten times this much CPU time, or an hour if that is more.
   */
  public abstract Duration cellTime();

  /** Resident memory. A kernel that takes more is ended. */
  public abstract long memoryBytes();

  /** A builder that starts from these options. */
  public abstract Builder toBuilder();

  /** Builds {@link KernelOptions}. For one thread. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    /** See {@link KernelOptions#environment()}. */
    public abstract Builder environment(String name);

    /** See {@link KernelOptions#files()}. */
    public abstract Builder files(Map<String, Bytes> files);

    /** See {@link KernelOptions#mounts()}. */
    public abstract Builder mounts(Map<String, Path> mounts);

    /** See {@link KernelOptions#cellTime()}. */
    public abstract Builder cellTime(Duration time);

    /** See {@link KernelOptions#memoryBytes()}. */
    public abstract Builder memoryBytes(long bytes);

    abstract KernelOptions autoBuild();

    /** The options, with copies of the maps. */
    public final KernelOptions build() {
      KernelOptions given = autoBuild();
      checkArgument(given.cellTime().toMillis() > 0, "cellTime must be at least 1 ms");
      checkArgument(given.cellTime().toDays() < 10, "cellTime must be under 10 days");
      checkArgument(given.memoryBytes() > 0, "memoryBytes must be positive");
      return files(Map.copyOf(given.files())).mounts(Map.copyOf(given.mounts())).autoBuild();
    }
  }
}
