package dev.execbench.cli.run;

import dev.execbench.model.ModelAdapter;
import java.time.Duration;
import java.util.Map;
import picocli.CommandLine.Mixin;

/** The options of {@code run} that name a model, for other commands that ask one. */
public final class ModelChoice {
  @Mixin private ModelArgs model = new ModelArgs();

  public ModelAdapter create(Map<String, String> environment) {
    return model.create(environment, Duration.ofMinutes(10));
  }
}
