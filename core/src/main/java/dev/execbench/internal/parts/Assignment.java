package dev.execbench.internal.parts;

import dev.execbench.internal.calls.Allowance;
import dev.execbench.model.Usage;
import java.io.Serializable;

/**
 * A part to play, with what it takes to work out its share of the rates and the budget.
 *
 * @param own the part as the round began
 * @param all the whole run as the round began
 */
public record Assignment(Part part, int round, Survey own, Survey all) implements Serializable {
  /** What is left of the budget goes to the parts as their attempts are left. */
  Allowance allowance(Usage spentByPart) {
    Usage since =
        Usage.of(
            spentByPart.inputTokens() - own.inputTokens(),
            spentByPart.outputTokens() - own.outputTokens());
    return new Allowance(
        all.spent(), since, (double) own.left() / all.left(), 1.0 / part.slice().count());
  }

  /** This part's share of the run's concurrency. */
  int share(int calls) {
    int parts = part.slice().count();
    return Math.max(1, calls / parts + (part.slice().index() < calls % parts ? 1 : 0));
  }
}
