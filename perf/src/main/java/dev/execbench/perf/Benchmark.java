package dev.execbench.perf;

import java.util.List;

/** One benchmark, which {@code perf/run} finds by its name. */
public interface Benchmark {
  String name();

  /** Measures, prints the figures, and holds them against their targets. */
  void run(List<String> arguments, Targets targets) throws Exception;
}
