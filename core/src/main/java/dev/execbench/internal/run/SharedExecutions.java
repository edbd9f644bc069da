package dev.execbench.internal.run;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Executor;
import dev.execbench.exec.Input;
import dev.execbench.exec.Program;
import dev.execbench.value.Bytes;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Lets identical executions share one result, those still running included. Thread-safe. */
final class SharedExecutions {
  private static final int OVERHEAD = 500;

  private final long capacity;
  private final Map<Key, Share> shares = new LinkedHashMap<>(256, 0.75f, true);
  private final AtomicInteger waiting = new AtomicInteger();
  private long weight;

  SharedExecutions(long capacity) {
    this.capacity = capacity;
  }

  Execution run(Executor executor, Program program, Input input) throws InterruptedException {
    Key key = new Key(executor, program, input);
    while (true) {
      Share mine = new Share();
      Share share;
      synchronized (this) {
        share = shares.putIfAbsent(key, mine);
      }
      if (share == null) {
        return execute(key, mine);
      }
      // A failure is not shared: each waiter makes a try of its own.
      Execution result = await(share);
      if (result != null) {
        return result;
      }
    }
  }

  /** How many threads wait for another's execution, and so keep no core busy. */
  int waiting() {
    return waiting.get();
  }

  private Execution execute(Key key, Share share) throws InterruptedException {
    try {
      Execution result = key.executor.run(key.program, key.input);
      share.result = result;
      return result;
    } finally {
      settle(key, share);
      share.done.countDown();
    }
  }

  private @Nullable Execution await(Share share) throws InterruptedException {
    if (share.result == null) {
      waiting.incrementAndGet();
      try {
        share.done.await();
      } finally {
        waiting.decrementAndGet();
      }
    }
    return share.result;
  }

  private synchronized void settle(Key key, Share share) {
    Execution result = share.result;
    long size = result == null ? Long.MAX_VALUE : weigh(key, result);
    if (size > capacity) {
      shares.remove(key);
      return;
    }
    share.weight = size;
    weight += size;
    for (Iterator<Share> oldest = shares.values().iterator(); weight > capacity; ) {
      Share next = oldest.next();
      if (next.weight > 0) {
        weight -= next.weight;
        oldest.remove();
      }
    }
  }

  private static long weigh(Key key, Execution result) {
    long size = OVERHEAD + (long) key.program.source().length() + key.input.stdin().size();
    size += (long) result.stdout().size() + result.stderr().size();
    for (String argument : key.program.arguments()) {
      size += argument.length();
    }
    for (Bytes file : key.program.files().values()) {
      size += file.size();
    }
    for (Bytes file : result.files().values()) {
      size += file.size();
    }
    return size;
  }

  /** One execution. It weighs nothing while it runs. */
  private static final class Share {
    final CountDownLatch done = new CountDownLatch(1);
    volatile @Nullable Execution result;
    long weight;
  }

  /** Hashed once, outside the lock. */
  private static final class Key {
    final Executor executor;
    final Program program;
    final Input input;
    final int hash;

    Key(Executor executor, Program program, Input input) {
      this.executor = executor;
      this.program = program;
      this.input = input;
      this.hash = 31 * program.hashCode() + input.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && executor == that.executor
          && input.equals(that.input)
          && program.equals(that.program);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
