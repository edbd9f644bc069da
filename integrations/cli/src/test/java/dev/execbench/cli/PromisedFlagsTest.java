package dev.execbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code scripts/check-compatibility} sees to it that the list never loses a released line. */
final class PromisedFlagsTest {
  @Test
  void theListHoldsEveryCommandAndFlag() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Subcommand command : ServiceLoader.load(Subcommand.class)) {
      if (!command.getClass().getProtectionDomain().equals(Main.class.getProtectionDomain())) {
        continue; // A test's own command.
      }
      String name = command.getClass().getAnnotation(Command.class).name();
      for (ArgSpec argument : Dispatcher.parser(command, name).getCommandSpec().args()) {
        forms(argument).forEach(form -> lines.add(name + " " + form));
      }
    }

    assertThat(Files.readAllLines(Needs.checkout().resolve("compatibility/flags.txt")))
        .as("compatibility/flags.txt")
        .filteredOn(line -> !line.startsWith("#"))
        .containsExactlyInAnyOrderElementsOf(lines);
  }

  private static List<String> forms(ArgSpec argument) {
    if (!(argument instanceof OptionSpec option)) {
      return List.of(argument.paramLabel());
    }
    List<String> forms = new ArrayList<>();
    for (String name : option.names()) {
      if (option.type().isEnum()) {
        for (Object choice : option.type().getEnumConstants()) {
          forms.add(name + " " + choice.toString().toLowerCase(Locale.ROOT));
        }
      } else {
        forms.add(option.arity().max() == 0 ? name : name + " " + option.paramLabel());
      }
    }
    return forms;
  }
}
