package dev.execbench.suites.mbpp;

import static java.util.stream.Collectors.joining;

import dev.execbench.data.Row;
import dev.execbench.exec.Limits;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.suites.internal.function.FunctionProblem;
import dev.execbench.suites.internal.python.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a row of the full set or of the sanitized one. */
final class MbppRow {
  private MbppRow() {}

  static FunctionProblem problem(Row row, Limits limits) {
    String id = TaskFile.id(row);
    String code = row.string("code");
    String assertions = String.join("\n", row.strings("test_list"));
    if (assertions.isBlank()) {
      throw row.error("there are no tests");
    }
    List<String> parts = new ArrayList<>();
    if (row.has("test_imports")) {
      parts.addAll(row.strings("test_imports"));
    }
    row.optionalString("test_setup_code").filter(setup -> !setup.isBlank()).ifPresent(parts::add);
    parts.add(assertions);
    String tests = String.join("\n", parts).replace("\r\n", "\n");

    // No field names the function: the tests take what they use of the authors' solution.
    Set<String> used = Source.words(tests);
    List<String> names =
        code.lines()
            .filter(line -> line.startsWith("def ") || line.startsWith("class "))
            .map(Source::definedBy)
            .filter(name -> Source.calls(tests, name))
            .distinct()
            .sorted(Comparator.comparing(name -> !assertions.contains("assert " + name)))
            .toList();
    if (names.isEmpty()) {
      throw row.error("the tests call nothing that the code defines");
    }
    String imports =
        code.lines()
            .filter(line -> Source.importedBy(line).stream().anyMatch(used::contains))
            .collect(joining("\n"));
    return FunctionProblem.builder(id)
        .fields(List.of(TaskFile.nonBlank(row, row.has("prompt") ? "prompt" : "text"), tests))
        .names(names)
        .testImports(imports)
        .tests(tests)
        .testsShown(true)
        .solution(Optional.of(code))
        .limits(limits)
        .tags(Map.of("split", split(id)))
        .build();
  }

  /** The authors' split. A task with an id that is not one of theirs is for testing. */
  static String split(String id) {
    int number = id.matches("[0-9]{1,3}") ? Integer.parseInt(id) : 0;
    if (number < 1 || number > 974) {
      return "test";
    }
    return number <= 10
        ? "prompt"
        : number <= 510 ? "test" : number <= 600 ? "validation" : "train";
  }
}
