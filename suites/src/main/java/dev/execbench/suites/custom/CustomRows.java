package dev.execbench.suites.custom;

import dev.execbench.data.Row;
import dev.execbench.exec.Limits;
import dev.execbench.suites.internal.Fingerprint;
import dev.execbench.suites.internal.Prompt;
import dev.execbench.suites.internal.Settings;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.suites.internal.function.FunctionProblem;
import dev.execbench.suites.internal.function.FunctionTask;
import dev.execbench.suites.internal.function.TestScript;
import dev.execbench.suites.internal.predict.Prediction;
import dev.execbench.suites.internal.predict.Problem;
import dev.execbench.suites.internal.python.Calls;
import dev.execbench.suites.internal.python.Source;
import dev.execbench.suites.internal.stdio.StdioTask;
import dev.execbench.suites.internal.stdio.StdioTests;
import dev.execbench.task.Task;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Turns rows into tasks. A prompt is made when first needed, so a template need fit only those. */
final class CustomRows {
  private static final List<String> KINDS = List.of("function", "stdio", "output", "input");

  private final Settings settings;
  private final int turns;
  private final Limits defaults;
  private final Set<String> languages = new TreeSet<>();
  private final Map<String, Prompt> prompts = new TreeMap<>();
  private final Map<Prediction.Side, Prediction> predictions = new EnumMap<>(Prediction.Side.class);

  CustomRows(Settings settings) {
    this.settings = settings;
    this.turns = settings.repairTurns();
    this.defaults = settings.limits(Limits.DEFAULT);
  }

  Task task(Row row) {
    String kind = kind(row);
    String language = row.optionalString("language").orElse(Calls.PYTHON).toLowerCase(Locale.ROOT);
    if (!kind.equals("stdio") && !language.equals(Calls.PYTHON)) {
      throw row.error("a task of kind " + kind + " is in Python; only stdio takes " + language);
    }
    languages.add(language);
    Map<String, String> tags = new TreeMap<>(Map.of("kind", kind, "language", language));
    if (row.has("tags")) {
      for (Row tag : row.row("tags").members()) {
        boolean text = tag.value(tag.key()) instanceof String;
        tags.put(tag.key(), text ? tag.string(tag.key()) : tag.json(tag.key()));
      }
    }
    return switch (kind) {
      case "function" -> function(row, Map.copyOf(tags));
      case "stdio" -> stdio(row, language, Map.copyOf(tags));
      default ->
          predictions
              .computeIfAbsent(
                  kind.equals("input") ? Prediction.Side.INPUT : Prediction.Side.OUTPUT,
                  side -> new Prediction(side, settings))
              .task(Problem.of(row), limits(row), Map.copyOf(tags));
    };
  }

  private static String kind(Row row) {
    if (row.has("kind")) {
      String kind = row.string("kind").toLowerCase(Locale.ROOT);
      if (!KINDS.contains(kind)) {
        throw row.error("the kind must be one of " + String.join(", ", KINDS) + ", not " + kind);
      }
      return kind;
    }
    if (row.has("code") && row.has("output")) {
      return "output";
    }
    return row.has("entry_point") ? "function" : "stdio";
  }

  private Task function(Row row, Map<String, String> tags) {
    List<String> names = oneOrMore(row, "entry_point");
    for (String name : names) {
      if (name.isEmpty() || !Source.firstWord(name).equals(name)) {
        throw row.error("the entry point '" + name + "' is not a Python name");
      }
    }
    String text = TaskFile.nonBlank(row, "prompt");
    boolean stub = Source.isStub(text, names.get(0));
    String tests = String.join("\n", oneOrMore(row, row.has("test") ? "test" : "tests"));
    FunctionProblem problem =
        FunctionProblem.builder(TaskFile.id(row))
            .fields(List.of(text, String.join("`, `", names)))
            .stub(stub ? text.stripTrailing() + "\n" : "")
            .names(names)
            .tests(TestScript.of(row, tests, names))
            .solution(solution(row))
            .limits(limits(row))
            .tags(tags)
            .build();
    Prompt prompt =
        stub
            ? prompts.computeIfAbsent("stub", key -> FunctionTask.stubPrompt(settings))
            : prompts.computeIfAbsent("function", this::functionPrompt);
    return new FunctionTask(problem, prompt, turns);
  }

  private Prompt functionPrompt(String name) {
    return new Prompt(
        settings, Custom.class, name, List.of("prompt", "entry_point"), List.of("\n```"));
  }

  private Task stdio(Row row, String language, Map<String, String> tags) {
    if (row.value("tests") instanceof List<?> list
        && !list.isEmpty()
        && list.get(0) instanceof String) {
      throw row.error("tests that are Python text need an entry_point, the function to write");
    }
    List<StdioTests.Case> cases = row.rows("tests").stream().map(CustomRows::testCase).toList();
    if (cases.isEmpty()) {
      throw row.error("there are no tests");
    }
    double tolerance = row.has("tolerance") ? within(row, "tolerance", 0, 1) : 0;
    return new StdioTask(
        TaskFile.id(row),
        TaskFile.nonBlank(row, "prompt"),
        new StdioTests(language, cases, tolerance, limits(row)),
        solution(row),
        tags,
        prompts.computeIfAbsent("stdio", key -> StdioTask.prompt(settings)),
        turns);
  }

  private static StdioTests.Case testCase(Row test) {
    return new StdioTests.Case(
        test.string("input"), oneOrMore(test, "output"), test.has("public") && test.bool("public"));
  }

  private static List<String> oneOrMore(Row row, String key) {
    List<String> all = row.value(key) instanceof List ? row.strings(key) : List.of(row.string(key));
    if (all.isEmpty()) {
      throw row.error("'" + key + "' is an empty list");
    }
    return all;
  }

  private static Optional<String> solution(Row row) {
    return row.optionalString("solution").or(() -> row.optionalString("canonical_solution"));
  }

  private Limits limits(Row row) {
    Limits.Builder limits = defaults.toBuilder();
    if (row.has("time_limit")) {
      limits.cpuTime(Duration.ofMillis(Math.round(1000 * within(row, "time_limit", 0.01, 3600))));
    }
    if (row.has("memory_limit_mb")) {
      limits.memoryBytes(Math.round(within(row, "memory_limit_mb", 16, 1 << 20)) << 20);
    }
    return limits.build();
  }

  private static double within(Row row, String key, Number least, Number most) {
    double value = row.number(key);
    if (!(value >= least.doubleValue() && value <= most.doubleValue())) {
      throw row.error(
          "'%s' must be from %s to %s, not %s".formatted(key, least, most, row.json(key)));
    }
    return value;
  }

  boolean hasPredictions() {
    return !predictions.isEmpty();
  }

  Set<String> languages() {
    return languages;
  }

  String promptHash() {
    return Fingerprint.of(
        Stream.concat(
                prompts.values().stream().map(Prompt::hash),
                predictions.values().stream().map(Prediction::promptHash))
            .toArray(String[]::new));
  }
}
