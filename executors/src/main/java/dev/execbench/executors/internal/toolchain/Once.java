package dev.execbench.executors.internal.toolchain;

import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A value that is made when first needed. A failure is not kept, and a wait can be interrupted. */
public final class Once<T> {
  private final Maker<T> maker;
  private final ReentrantLock making = new ReentrantLock();
  private volatile @Nullable T value;

  /** Makes the value. */
  public interface Maker<T> {
    T make() throws InterruptedException;
  }

  public Once(Maker<T> maker) {
    this.maker = maker;
  }

  public T get() throws InterruptedException {
    T known = value;
    if (known != null) {
      return known;
    }
    making.lockInterruptibly();
    try {
      known = value;
      if (known == null) {
        known = maker.make();
        value = known;
      }
      return known;
    } finally {
      making.unlock();
    }
  }
}
