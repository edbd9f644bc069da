package dev.execbench.perf;

import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The program behind {@code perf/run}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    Map<String, Benchmark> all = new TreeMap<>();
    ServiceLoader.load(Benchmark.class).forEach(benchmark -> all.put(benchmark.name(), benchmark));
    Benchmark chosen = args.length == 0 ? null : all.get(args[0]);
    if (chosen == null) {
      System.err.println("Usage: perf/run " + String.join("|", all.keySet()));
      System.exit(2);
      return;
    }
    Targets targets = new Targets();
    chosen.run(List.of(args).subList(1, args.length), targets);
    System.exit(targets.missed() ? 1 : 0);
  }
}
