package dev.execbench.executors.language;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.value.AutoValue;
import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How to find a language's toolchain, and how to compile and run a program with it. Give one to
 * {@code LocalExecutors.Builder.language}, or publish it through a {@link Provider}. Immutable.
 *
 * <p>A command is a list of words; no shell reads it. Its first word is looked for beside the
 * {@link #tool()}, then on the sandbox's {@code PATH}. These stand for something else:
 *
 * <ul>
 *   <li><code>{source}</code>: the {@link #sourceFile()};
 *   <li><code>{sources}</code>: that, and the program's further files with the same extension;
 *   <li><code>{flags}</code>: the language's flags, then the alias's, then the program's;
 *   <li><code>{out}</code>: the folder that the compiler writes, and that each run may read;
 *   <li><code>{home}</code>: the folder that holds the toolchain's {@code bin};
 *   <li><code>{memoryMiB}</code>: the memory limit;
 *   <li><code>{stackKiB}</code> and <code>{stackBytes}</code>: the stack limit, less a margin.
 * </ul>
 */
@AutoValue
public abstract class Language {
  Language() {}

  /** A language named {@code name}: lower-case letters, digits and hyphens. */
  public static Builder builder(String name) {
    checkArgument(
        name.matches("[a-z][a-z0-9-]*"),
        "A language's name is lower-case letters, digits and hyphens, not: %s",
        name);
    return new AutoValue_Language.Builder()
        .name(name)
        .locate()
        .version("--version")
        .shows()
        .environment(Map.of())
        .flags()
        .compile();
  }

  public abstract String name();

  /** Other names, in any case, each with the flags of its dialect. */
  public abstract Map<String, List<String>> aliases();

  /** What the program's source is saved as, such as {@code main.rb}. */
  public abstract String sourceFile();

  /**
   * The toolchain's main command. It is taken from {@code $EXECBENCH_NAME}, else from {@code
   * $EXECBENCH_TOOLS/name/bin}, else from the {@code PATH}. The sandbox shows the {@code bin},
   * {@code lib}, {@code libexec} and {@code include} folders around it, and nothing else there.
   */
  public abstract String tool();

  /**
   * Arguments that make the tool print its own real path, or its home. They see through a version
   * manager's shim, and run outside the sandbox. By default links are followed, and no more.
   */
  public abstract List<String> locate();

  /** Arguments that make the tool print its version first. By default: {@code --version}. */
  public abstract List<String> version();

  /** Further paths to show read-only: absolute, or from the toolchain's home. They may hold *. */
  public abstract List<String> shows();

  /** Variables for the compiler and the program. */
  public abstract Map<String, String> environment();

  /** Default flags. One such as {@code -std=c11} gives way to a later {@code -std=c17}. */
  public abstract List<String> flags();

  /** The compiler, or a syntax check. If it fails, that is a compile error. May be empty. */
  public abstract List<String> compile();

  /** Starts the program. Its arguments follow. */
  public abstract List<String> run();

  /** A regular expression for what the runtime prints when it dies for lack of memory. */
  public abstract Optional<String> outOfMemory();

  /** A program that prints 42. It proves the toolchain before any other program is blamed. */
  public abstract String example();

  /** The command that installs the toolchain, for error messages. */
  public abstract Optional<String> install();

  /** Adds a language to all local executors, through {@link java.util.ServiceLoader}. */
  public interface Provider {
    Language language();
  }

  /** Builds a {@link Language}. It needs a source file, a tool, a run command and an example. */
  @AutoValue.Builder
  public abstract static class Builder {
    private final Map<String, List<String>> named = new LinkedHashMap<>();

    Builder() {}

    abstract Builder name(String name);

    abstract Builder aliases(Map<String, List<String>> aliases);

    public final Builder aliases(String... names) {
      return dialect(List.of(), names);
    }

    /** Adds aliases that mean the language with further {@code flags}. */
    public final Builder dialect(List<String> flags, String... names) {
      for (String name : names) {
        named.put(name, List.copyOf(flags));
      }
      return this;
    }

    public abstract Builder sourceFile(String name);

    public abstract Builder tool(String command);

    abstract Builder locate(List<String> arguments);

    public final Builder locate(String... arguments) {
      return locate(List.of(arguments));
    }

    abstract Builder version(List<String> arguments);

    public final Builder version(String... arguments) {
      return version(List.of(arguments));
    }

    abstract Builder shows(List<String> paths);

    public final Builder shows(String... paths) {
      return shows(List.of(paths));
    }

    public abstract Builder environment(Map<String, String> variables);

    abstract Map<String, String> environment();

    abstract Builder flags(List<String> flags);

    public final Builder flags(String... flags) {
      return flags(List.of(flags));
    }

    abstract Builder compile(List<String> command);

    public final Builder compile(String... command) {
      return compile(List.of(command));
    }

    abstract Builder run(List<String> command);

    public final Builder run(String... command) {
      checkArgument(command.length > 0, "The run command is empty");
      return run(List.of(command));
    }

    public abstract Builder outOfMemory(String regex);

    public abstract Builder example(String source);

    public abstract Builder install(String command);

    abstract Language autoBuild();

    public final Language build() {
      Language language =
          aliases(ImmutableMap.copyOf(named))
              .environment(ImmutableMap.copyOf(environment()))
              .autoBuild();
      checkArgument(
          language.sourceFile().matches("\\w[\\w-]*\\.\\w+"),
          "The source file needs a plain name with an extension, such as main.rb, not: %s",
          language.sourceFile());
      language.outOfMemory().ifPresent(Pattern::compile);
      return language;
    }
  }
}
