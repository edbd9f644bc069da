package dev.execbench.cli.serve;

import dev.execbench.executors.internal.wire.Messages.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/** Things that clients come back for by id. One is freed once it is dropped and out of use. */
final class Leases<T> {
  private final String what;
  private final Duration expiry;
  private final long capacity;

  /** The least recently used first. */
  private final Map<String, Lease> leases = new LinkedHashMap<>(16, 0.75f, true);

  private long weight;

  Leases(String what, Duration expiry, long capacity) {
    this.what = what;
    this.expiry = expiry;
    this.capacity = capacity;
  }

  /** Keeps {@code value}, at the cost of the least recently used, and returns its secret id. */
  String add(T value, long cost, Runnable free) {
    String id = UUID.randomUUID().toString();
    synchronized (this) {
      leases.put(id, new Lease(value, cost, free));
      weight += cost;
    }
    dropIf(lease -> weight > capacity && lease.users == 0 && lease.value != value);
    return id;
  }

  /** Takes a thing into use, until the result is closed. */
  synchronized Lease use(String id) {
    Lease lease = leases.get(id);
    if (lease == null) {
      throw new Refusal(410, Kind.FORGOTTEN, "The server no longer has this " + what);
    }
    lease.users++;
    return lease;
  }

  void drop(String id) {
    try (Lease lease = use(id)) {
      synchronized (this) {
        if (leases.remove(id) != null) {
          lease.markDropped();
        }
      }
    }
  }

  void expire() {
    long now = System.nanoTime();
    dropIf(lease -> lease.users == 0 && now - lease.used > expiry.toNanos());
  }

  void clear() {
    dropIf(lease -> true);
  }

  synchronized int size() {
    return leases.size();
  }

  private void dropIf(Predicate<Lease> due) {
    List<Lease> dropped = new ArrayList<>();
    synchronized (this) {
      for (Iterator<Lease> all = leases.values().iterator(); all.hasNext(); ) {
        Lease lease = all.next();
        if (due.test(lease)) {
          all.remove();
          lease.markDropped();
          lease.users++;
          dropped.add(lease);
        }
      }
    }
    dropped.forEach(Lease::close);
  }

  final class Lease implements AutoCloseable {
    final T value;
    private final long cost;
    private final Runnable free;
    private long used = System.nanoTime();
    private int users;
    private boolean dropped;

    private Lease(T value, long cost, Runnable free) {
      this.value = value;
      this.cost = cost;
      this.free = free;
    }

    private void markDropped() {
      dropped = true;
      weight -= cost;
    }

    @Override
    public void close() {
      boolean last;
      synchronized (Leases.this) {
        used = System.nanoTime();
        last = --users == 0 && dropped;
      }
      if (last) {
        free.run();
      }
    }
  }
}
