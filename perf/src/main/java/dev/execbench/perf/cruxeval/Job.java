package dev.execbench.perf.cruxeval;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.execbench.data.Row;
import dev.execbench.data.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tasks and answers under {@code $EXECBENCH_DATA/cruxeval}. */
final class Job {
  static final List<String> DIRECTIONS = List.of("output", "input");

  /** The tasks with input answers that loop until the time limit. */
  static final Set<String> LOOPING = Set.of("sample_210", "sample_396", "sample_520");

  private Job() {}

  static Path tasks() {
    String root = System.getenv("EXECBENCH_DATA");
    if (root == null) {
      throw new IllegalStateException("Set EXECBENCH_DATA: see docs/performance.md");
    }
    return Path.of(root, "cruxeval", "cruxeval.jsonl").toAbsolutePath();
  }

  static Path answers(String direction) {
    return tasks().resolveSibling("codellama-7b_" + direction + ".generations.json");
  }

  /** Writes each answer {@code copies} times, but none to the tasks in {@code without}. */
  static Path answers(String direction, Set<String> without, int copies, Path folder)
      throws IOException {
    Map<String, List<String>> answers = new LinkedHashMap<>();
    try (Rows rows = Rows.members(answers(direction))) {
      for (Row row : rows) {
        if (!without.contains(row.key())) {
          List<List<String>> repeated = Collections.nCopies(copies, row.strings(row.key()));
          answers.put(row.key(), repeated.stream().flatMap(List::stream).toList());
        }
      }
    }
    Path file = folder.resolve(direction + "-" + without.size() + "-" + copies + ".json");
    new ObjectMapper().writeValue(file.toFile(), answers);
    return file;
  }
}
