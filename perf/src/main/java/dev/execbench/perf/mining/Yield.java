package dev.execbench.perf.mining;

import dev.execbench.data.Row;
import dev.execbench.data.Rows;
import dev.execbench.perf.Targets;
import dev.execbench.suites.mining.Funnel;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The figures of a mined file, counted from the file itself. */
final class Yield {
  private final Map<String, Integer> byFunction = new HashMap<>();
  private final Map<String, Integer> byRepository = new HashMap<>();
  private final Map<String, Integer> byAnswer = new HashMap<>();
  private int tasks;
  private int exceptions;

  Yield(Path file) {
    for (Row row : Rows.read(file)) {
      String repository = row.string("repository");
      tasks++;
      exceptions += row.has("raises") ? 1 : 0;
      byFunction.merge(repository + row.string("path") + row.integer("line"), 1, Integer::sum);
      byRepository.merge(repository, 1, Integer::sum);
      byAnswer.merge(answer(row), 1, Integer::sum);
    }
  }

  /** The grader has Python's equality, by which one answer can be right in three spellings. */
  private static String answer(Row row) {
    String answer = row.string(row.has("raises") ? "raises" : "output");
    return Set.of("True", "1.0").contains(answer)
        ? "1"
        : Set.of("False", "0.0", "-0.0").contains(answer) ? "0" : answer;
  }

  void report(Targets targets, String name, double leastTasks, double leastFunctions) {
    targets.atLeast(name + ": tasks", tasks, leastTasks);
    targets.atLeast(name + ": functions", byFunction.size(), leastFunctions);
    targets.atMost(name + ": tasks of one function", Collections.max(byFunction.values()), 20);
    targets.atMost(name + ": tasks that expect an exception, %", share(exceptions), 25);
    targets.atMost(
        name + ": the best constant answer, %", share(Collections.max(byAnswer.values())), 10);
  }

  double largestRepository() {
    return share(Collections.max(byRepository.values()));
  }

  private double share(int count) {
    return 100.0 * count / tasks;
  }

  /** Of the functions that were compared with their originals, the percentage that disagreed. */
  static double disagreement(Funnel funnel) {
    int agreed = funnel.kept();
    int disagreed = 0;
    for (Funnel.Drop drop : funnel.drops()) {
      agreed += List.of("novelty", "balance").contains(drop.stage()) ? drop.functions() : 0;
      disagreed += drop.reason().startsWith("disagrees") ? drop.functions() : 0;
    }
    return 100.0 * disagreed / (agreed + disagreed);
  }
}
