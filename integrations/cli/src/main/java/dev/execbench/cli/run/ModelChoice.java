package dev.execbench.cli.run;

import dev.execbench.cli.Console;
import dev.execbench.model.ModelAdapter;
import java.time.Duration;
import picocli.CommandLine.Mixin;

/** The options of {@code run} that name a model, for other commands that ask one. */
public final class ModelChoice {
  @Mixin private ModelArgs model = new ModelArgs();

  /** Whether the command line names a model. */
  public static boolean isGiven(Console console) {
    return console.arguments().stream().anyMatch(word -> word.matches("(?s)--model(=.*)?"));
  }

  public ModelAdapter create(Console console, Duration timeout) {
    return model.create(console.environment(), timeout);
  }
}
