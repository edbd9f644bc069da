package dev.execbench.internal.run;

import dev.execbench.internal.format.Prompt;
import dev.execbench.internal.plan.Block;
import dev.execbench.model.Request;
import dev.execbench.task.Task;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One task in flight, from which threads take samples. */
final class Job {
  private final Task task;
  private final int end;
  private final AtomicInteger next;
  private volatile @Nullable Prompt opening;

  Job(Task task, Block block) {
    this.task = task;
    this.next = new AtomicInteger(block.from());
    this.end = block.to();
  }

  Task task() {
    return task;
  }

  /** A sample that no one else has, or -1. */
  int claim() {
    int sample = next.getAndIncrement();
    return sample < end ? sample : -1;
  }

  boolean claimed() {
    return next.get() >= end;
  }

  /** The prompt of an attempt's first call: one object for all the samples that ask the same. */
  Prompt opening(Request request) {
    Prompt known = opening;
    if (known == null || !known.request().equals(request)) {
      known = Prompt.of(request);
      opening = known;
    }
    return known;
  }
}
