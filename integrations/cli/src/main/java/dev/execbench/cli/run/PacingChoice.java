package dev.execbench.cli.run;

import dev.execbench.Evaluation;
import dev.execbench.model.Usage;
import java.time.Duration;
import picocli.CommandLine.Mixin;

/** The options of {@code run} that pace a model and bound its cost, for other commands. */
public final class PacingChoice {
  @Mixin private PacingArgs pacing = new PacingArgs();

  public Duration timeout() {
    return pacing.timeout();
  }

  public void applyTo(Evaluation evaluation) {
    pacing.applyTo(evaluation);
    pacing.applyBudget(evaluation, Usage.NONE);
  }
}
