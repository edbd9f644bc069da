package dev.execbench.internal.run;

import dev.execbench.error.InputException;
import dev.execbench.internal.plan.Roster;
import dev.execbench.internal.plan.Roster.Seat;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Deals tasks to threads, reading the suite as it goes.
 *
 * <p>A thread plays one task's samples in a row, so that a repeated answer finds its result ready
 * and a provider finds the prompt in its cache. Once the suite is dealt, threads help each other.
 */
final class Jobs {
  private final Suite suite;
  private final Iterator<? extends Task> tasks;
  private final Map<String, Seat> undealt = new LinkedHashMap<>();
  private final Deque<Job> open = new ArrayDeque<>();
  private int sweepAt = 16;

  Jobs(Suite suite, Roster roster) {
    this.suite = suite;
    this.tasks = suite.tasks().iterator();
    for (Seat seat : roster.seats()) {
      undealt.put(seat.id(), seat);
    }
  }

  /** A task that may have samples left, or null when none has. */
  synchronized @Nullable Job next() {
    if (open.size() >= sweepAt) {
      open.removeIf(Job::claimed);
      sweepAt = 2 * open.size() + 16;
    }
    while (tasks.hasNext()) {
      Task task = tasks.next();
      Seat seat = undealt.remove(task.id());
      if (seat != null) {
        Job job = new Job(task, seat.samples());
        open.add(job);
        return job;
      }
    }
    if (!undealt.isEmpty()) {
      throw new InputException(
          "The suite "
              + suite.id()
              + " gave the task "
              + undealt.keySet().iterator().next()
              + " once and not again. Its tasks must be the same each time they are read.");
    }
    for (Job job = open.poll(); job != null; job = open.poll()) {
      if (!job.claimed()) {
        open.add(job);
        return job;
      }
    }
    return null;
  }
}
