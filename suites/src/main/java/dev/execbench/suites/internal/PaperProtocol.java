package dev.execbench.suites.internal;

import dev.execbench.model.Sampling;
import dev.execbench.task.Protocol;
import java.util.List;
import java.util.function.IntFunction;

/** A protocol that takes a fixed number of samples, or k where that is more. */
public record PaperProtocol(IntFunction<Sampling> byK, int count, List<String> differences)
    implements Protocol {
  @Override
  public Sampling sampling(int k) {
    return byK.apply(k);
  }

  @Override
  public int samples(int k) {
    return Math.max(count, k);
  }
}
