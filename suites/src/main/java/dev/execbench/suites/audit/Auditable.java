package dev.execbench.suites.audit;

import dev.execbench.exec.ExecutorSet;
import dev.execbench.task.Task;
import java.util.Optional;

/**
 * A task that can see faults in itself which its reference answer would not show. Like any task it
 * is thread-safe: an audit asks several at once.
 */
public interface Auditable extends Task {
  /**
   * Why this task says nothing about a model here, such as a truncated test or a missing library;
   * or empty. An {@link Audit} asks this first, and runs no answer for a task that has a reason.
   */
  Optional<String> flaw(ExecutorSet executors) throws InterruptedException;
}
