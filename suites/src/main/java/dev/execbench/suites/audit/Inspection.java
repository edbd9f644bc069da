package dev.execbench.suites.audit;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.execbench.error.InputException;
import dev.execbench.error.SetupException;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.task.Task;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;

/** Asks tasks for their flaws, one on each core, since a task may run code to find out. */
final class Inspection implements AutoCloseable {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Enough that one slow task idles no core, and few enough that a suite still streams. */
  private static final int MOST_PENDING = 32 * CORES;

  private record Pending(Task task, Future<Optional<String>> flaw) {}

  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          CORES, new ThreadFactoryBuilder().setNameFormat("execbench-audit-%d").build());
  private final Queue<Pending> pending = new ArrayDeque<>();
  private final Map<String, Optional<String>> absences = new HashMap<>();
  private final ExecutorSet executors;
  private final BiConsumer<Task, Optional<String>> receiver;

  /** Each task reaches {@code receiver} with its flaw, in order, on the caller's thread. */
  Inspection(ExecutorSet executors, BiConsumer<Task, Optional<String>> receiver) {
    this.executors = executors;
    this.receiver = receiver;
  }

  void add(Task task) throws InterruptedException {
    Optional<String> absence = absence(task);
    pending.add(
        new Pending(
            task,
            absence.isEmpty() && task instanceof Auditable own
                ? threads.submit(() -> own.flaw(executors))
                : Futures.immediateFuture(absence)));
    while (!pending.isEmpty()
        && (pending.size() > MOST_PENDING || pending.element().flaw().isDone())) {
      deliver();
    }
  }

  void finish() throws InterruptedException {
    while (!pending.isEmpty()) {
      deliver();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
  }

  private void deliver() throws InterruptedException {
    Pending next = pending.remove();
    try {
      receiver.accept(next.task(), next.flaw().get());
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException("The audit of " + next.task().id() + " broke", cause);
    }
  }

  private Optional<String> absence(Task task) throws InterruptedException {
    for (String language : task.languages()) {
      Optional<String> absence = absences.get(language);
      if (absence == null) {
        absence = absence(language);
        absences.put(language, absence);
      }
      if (absence.isPresent()) {
        return absence;
      }
    }
    return Optional.empty();
  }

  private Optional<String> absence(String language) throws InterruptedException {
    try {
      executors.get(language).toolchain();
      return Optional.empty();
    } catch (InputException | SetupException e) {
      return Optional.of("no runtime for " + language + ": " + e.getMessage());
    }
  }
}
