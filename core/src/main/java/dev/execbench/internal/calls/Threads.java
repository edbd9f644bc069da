package dev.execbench.internal.calls;

import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

/** Starting and awaiting a run's threads. */
public final class Threads {
  private Threads() {}

  /** A daemon, so that one stuck in a user's code cannot keep the JVM alive. */
  public static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }

  /** Waits for {@code threads} to end, through any interrupt, for {@code patience} in all. */
  public static void join(Collection<Thread> threads, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive() && deadline - System.nanoTime() > 0) {
        try {
          TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
