package dev.execbench.suites.exe;

import dev.execbench.exec.Limits;
import dev.execbench.model.PromptStyle;
import dev.execbench.model.Request;
import dev.execbench.suites.internal.Prompt;
import dev.execbench.suites.internal.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a run asks of every task, and how. */
record Exam(
    String name,
    Question question,
    List<String> fields,
    Prompt prompt,
    int repairTurns,
    Limits limits) {
  static Exam of(Settings settings) {
    String name = settings.choice("predict", "output", "input", "trace");
    return switch (name) {
      case "input" -> of(settings, name, new InputQuestion(), "output");
      case "trace" -> of(settings, name, new TraceQuestion(), "input", "questions");
      default -> of(settings, name, new OutputQuestion(), "input");
    };
  }

  private static Exam of(Settings settings, String name, Question question, String... own) {
    List<String> fields =
        Stream.concat(Stream.of("code", "language", "function"), Stream.of(own)).toList();
    String file = name + (settings.chainOfThought() ? "-cot" : "-direct");
    Prompt prompt = new Prompt(settings, Exam.class, file, fields, List.of("[/ANSWER]"));
    return new Exam(
        name, question, fields, prompt, settings.repairTurns(), settings.limits(Limits.DEFAULT));
  }

  Request request(PromptStyle style, Item item) {
    Map<String, String> values = new HashMap<>(question.fields(item));
    values.put("language", item.language());
    values.put("function", item.problem().function());
    return prompt.request(style, fields.stream().map(values::get).toArray(String[]::new));
  }
}
