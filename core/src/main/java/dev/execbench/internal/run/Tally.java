package dev.execbench.internal.run;

import dev.execbench.internal.journal.Ledger;
import dev.execbench.internal.plan.Roster;
import dev.execbench.model.Usage;
import dev.execbench.result.Attempt;
import dev.execbench.result.Outcome;
import dev.execbench.result.Progress;
import java.util.List;

/** Counts attempts as they end. Thread-safe. */
final class Tally {
  private final int total;
  private int done;
  private int resumed;
  private int passed;
  private int unfinished;
  private Usage usage = Usage.NONE;

  /** Starts from the attempts that {@code ledger} has finished. */
  Tally(Roster roster, Ledger ledger) {
    total = roster.attempts();
    for (Roster.Seat seat : ledger.isEmpty() ? List.<Roster.Seat>of() : roster.seats()) {
      for (int sample = 0; sample < seat.samples(); sample++) {
        Attempt attempt = ledger.finished(seat.id(), sample);
        if (attempt != null) {
          add(attempt);
          resumed++;
        }
      }
    }
  }

  synchronized void add(Attempt attempt) {
    done++;
    passed += attempt.verdict().passed() ? 1 : 0;
    unfinished += attempt.verdict().outcome() == Outcome.UNFINISHED ? 1 : 0;
    usage = usage.plus(attempt.usage());
  }

  synchronized Progress progress() {
    return Progress.of(total, done, resumed, passed, unfinished, usage);
  }
}
