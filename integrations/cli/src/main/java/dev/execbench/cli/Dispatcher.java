package dev.execbench.cli;

import static dev.execbench.cli.Subcommand.BAD_INPUT;
import static dev.execbench.cli.Subcommand.DONE;
import static dev.execbench.cli.Subcommand.FELL_SHORT;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.execbench.error.ExecutorException;
import dev.execbench.error.InputException;
import dev.execbench.error.ModelException;
import dev.execbench.error.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Finds the command that was asked for, runs it, and turns its errors into a message and an exit
 * status. Only that command is built: picocli takes tens of milliseconds over each.
 */
final class Dispatcher {
  private static final String JSON = "--json";

  private final Console console;
  private final SortedMap<String, ServiceLoader.Provider<Subcommand>> commands = new TreeMap<>();

  Dispatcher(Console console) {
    this.console = console;
    ServiceLoader.load(Subcommand.class).stream()
        .forEach(provider -> commands.put(annotation(provider).name(), provider));
  }

  int dispatch(String... args) {
    List<String> words = List.of(args);
    // Known before parsing, so that a usage error is JSON too.
    console.begin(
        words, words.stream().takeWhile(word -> !word.equals("--")).anyMatch(JSON::equals));
    int status = attempt(words);
    return console.end() ? status : BAD_INPUT;
  }

  private int attempt(List<String> words) {
    try {
      return choose(words);
    } catch (InputException | SetupException e) {
      return fail(BAD_INPUT, e.getMessage());
    } catch (ModelException | ExecutorException e) {
      return fail(FELL_SHORT, e.getMessage());
    } catch (IOException e) {
      return fail(BAD_INPUT, describe(e));
    } catch (UncheckedIOException e) {
      return fail(BAD_INPUT, e.getCause() == null ? e.getMessage() : describe(e.getCause()));
    } catch (InterruptedException e) {
      return fail(FELL_SHORT, "Interrupted.");
    } catch (OutOfMemoryError e) {
      return fail(FELL_SHORT, "Out of memory. Allow more, as in EXECBENCH_JAVA_OPTS=-Xmx4g.");
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      console.note(Throwables.getStackTraceAsString(e).stripTrailing());
      return fail(FELL_SHORT, "This is a fault in ExecBench or in a plug-in: " + e);
    }
  }

  private int choose(List<String> words) throws IOException, InterruptedException {
    List<String> rest = new ArrayList<>(words);
    String name = words.stream().filter(word -> !word.equals(JSON)).findFirst().orElse("");
    rest.remove(name);
    switch (name) {
      case "" -> throw new InputException("Name a command.\n\n" + overview());
      case "-V", "--version" -> {
        String version =
            requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
        console.print("execbench " + version);
        console.json(Map.of("version", version));
        return DONE;
      }
      case "help", "-h", "--help" -> {
        rest.remove(JSON);
        return rest.isEmpty() ? help(overview()) : run(rest.get(0), List.of("--help"));
      }
      default -> {
        return run(name, rest);
      }
    }
  }

  private int run(String name, List<String> arguments) throws IOException, InterruptedException {
    ServiceLoader.Provider<Subcommand> provider = commands.get(name);
    if (provider == null) {
      throw new InputException(
          "There is no command '%s'. The commands are: %s"
              .formatted(name, String.join(", ", commands.keySet())));
    }
    Subcommand command = provider.get();
    CommandLine line = parser(command, name);
    ParseResult parsed;
    try {
      parsed = line.parseArgs(arguments.toArray(String[]::new));
    } catch (ParameterException e) {
      throw new InputException(e.getMessage() + "\nSee: execbench " + name + " --help", e);
    }
    return parsed.isUsageHelpRequested()
        ? help(line.getUsageMessage(Ansi.OFF).stripTrailing())
        : command.run(console);
  }

  static CommandLine parser(Subcommand command, String name) {
    CommandLine line =
        new CommandLine(command)
            .setCommandName("execbench " + name)
            .setCaseInsensitiveEnumValuesAllowed(true)
            // A prompt may begin with "@" or hold "${...}", and is still only text.
            .setExpandAtFiles(false)
            .setInterpolateVariables(false)
            .setUsageHelpWidth(100)
            .setUsageHelpLongOptionsMaxWidth(28);
    line.getCommandSpec()
        .addOption(OptionSpec.builder(JSON).description("Print one JSON object.").build())
        .addOption(
            OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this.").build())
        .usageMessage()
        .sortOptions(false)
        .abbreviateSynopsis(true);
    return line;
  }

  private String overview() {
    StringBuilder text = new StringBuilder("Usage: execbench COMMAND [OPTIONS]\n\n");
    commands.forEach(
        (name, provider) -> {
          String[] description = annotation(provider).description();
          text.append("  %-10s%s\n".formatted(name, description.length > 0 ? description[0] : ""));
        });
    return text + "\nFor a command's options: execbench COMMAND --help";
  }

  private int help(String text) {
    console.print(text);
    console.json(Map.of("help", text));
    return DONE;
  }

  private int fail(int status, @Nullable String message) {
    if (Thread.interrupted()) {
      // An interrupt closes the file or socket in use, which is not worth a message of its own.
      console.error("Interrupted.");
      return FELL_SHORT;
    }
    console.error(requireNonNullElse(message, "Failed."));
    return status;
  }

  private static Command annotation(ServiceLoader.Provider<Subcommand> provider) {
    return provider.type().getAnnotation(Command.class);
  }

  /** The message of several of the JDK's file errors is the bare path. */
  private static String describe(IOException e) {
    String cause = "";
    if (e instanceof NoSuchFileException) {
      cause = ": no such file or folder";
    } else if (e instanceof AccessDeniedException) {
      cause = ": permission denied";
    } else if (e instanceof FileAlreadyExistsException) {
      cause = ": already exists";
    } else if (e instanceof NotDirectoryException) {
      cause = ": not a folder";
    }
    return e.getMessage() + cause;
  }
}
