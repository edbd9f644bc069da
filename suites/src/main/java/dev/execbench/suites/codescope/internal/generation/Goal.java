package dev.execbench.suites.codescope.internal.generation;

import dev.execbench.exec.Execution;
import java.util.Locale;

/** What an optimization is to save. */
public enum Goal {
  TIME("ms", 1),
  MEMORY("KiB", 512);

  private final String unit;
  private final double resolution;

  Goal(String unit, double resolution) {
    this.unit = unit;
    this.resolution = resolution;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  String unit() {
    return unit;
  }

  /** The least saving that a run's accounting can show. */
  double resolution() {
    return resolution;
  }

  double cost(Execution run) {
    return this == TIME ? run.cpuTime().toNanos() / 1e6 : run.peakMemoryBytes() / 1024.0;
  }
}
