package dev.execbench.suites.mining;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What to mine. The same options, sources and toolchain give the same tasks, on any machine.
 *
 * <p>Immutable. Its serialized form crosses to another JVM with the same ExecBench version.
 */
@AutoValue
public abstract class MiningOptions implements Serializable {
  private static final long serialVersionUID = 1;

  MiningOptions() {}

  /** Starts from the defaults, for {@code python} or {@code java}. */
  public static Builder builder(String language) {
    return new AutoValue_MiningOptions.Builder()
        .language(language.toLowerCase(Locale.ROOT))
        .seed(0)
        .executions(200)
        .tasksPerFunction(20)
        .maxShare(1)
        .chainDepth(1)
        .libraries(List.of())
        .corpora(List.of());
  }

  /** Either {@code python} or {@code java}. */
  public abstract String language();

  /** Decides the inputs and the chains. The default is 0. */
  public abstract long seed();

  /** Only functions that were added or changed after this day are kept; null keeps all. */
  public abstract @Nullable LocalDate since();

  /** The most inputs that are tried on each function. The default is 200. */
  public abstract int executions();

  /** The most tasks from one function, from 2. The default is 20. */
  public abstract int tasksPerFunction();

  /** The largest share of all tasks that one repository may have. The default is 1. */
  public abstract double maxShare();

  /** Adds chains of 2 up to this many functions. The default, 1, adds none. */
  public abstract int chainDepth();

  /** Python modules, such as {@code numpy}, that programs may import. They must be installed. */
  public abstract List<String> libraries();

  /** Paths of code to compare with. A task whose function is in one names it in its row. */
  public abstract List<String> corpora();

  /** A builder that starts from these options. */
  public abstract Builder toBuilder();

  /** Builds {@link MiningOptions}, on one thread. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    abstract Builder language(String language);

    /** Sets {@link MiningOptions#seed()}. */
    public abstract Builder seed(long seed);

    /** Sets {@link MiningOptions#since()}. */
    public abstract Builder since(@Nullable LocalDate day);

    /** Sets {@link MiningOptions#executions()}, from 10 to 10,000. */
    public abstract Builder executions(int count);

    /** Sets {@link MiningOptions#tasksPerFunction()}, from 2 to 1,000. */
    public abstract Builder tasksPerFunction(int count);

    /** Sets {@link MiningOptions#maxShare()}, above 0 and at most 1. */
    public abstract Builder maxShare(double share);

    /** Sets {@link MiningOptions#chainDepth()}, from 1 to 10. */
    public abstract Builder chainDepth(int depth);

    /** Sets {@link MiningOptions#libraries()}. */
    public abstract Builder libraries(List<String> modules);

    /** Sets {@link MiningOptions#corpora()}. */
    public abstract Builder corpora(List<String> paths);

    abstract MiningOptions autoBuild();

    /**
     * Builds the options.
     *
     * @throws IllegalArgumentException if one is out of range
     */
    public final MiningOptions build() {
      MiningOptions given = autoBuild();
      checkArgument(
          List.of("python", "java").contains(given.language()),
          "The languages that can be mined are python and java, not '%s'",
          given.language());
      checkRange("The executions", given.executions(), 10, 10_000);
      checkRange("The tasks per function", given.tasksPerFunction(), 2, 1000);
      checkRange("The chain depth", given.chainDepth(), 1, 10);
      checkArgument(
          given.maxShare() > 0 && given.maxShare() <= 1,
          "The largest share must be above 0 and at most 1, not %s",
          given.maxShare());
      checkArgument(
          given.libraries().isEmpty() || given.language().equals("python"),
          "Libraries can be allowed only for Python");
      for (String module : given.libraries()) {
        checkArgument(
            module.matches("[A-Za-z_]\\w*"),
            "A library is named by its top-level module, such as numpy, not '%s'",
            module);
      }
      return libraries(given.libraries().stream().sorted().distinct().toList())
          .corpora(List.copyOf(given.corpora()))
          .autoBuild();
    }

    private static void checkRange(String name, int value, int least, int most) {
      checkArgument(
          value >= least && value <= most,
          "%s must be from %s to %s, not %s",
          name,
          least,
          most,
          value);
    }
  }
}
