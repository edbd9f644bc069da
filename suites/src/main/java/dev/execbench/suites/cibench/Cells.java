package dev.execbench.suites.cibench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.execbench.error.InputException;
import dev.execbench.executors.jupyter.CellResult;
import dev.execbench.executors.jupyter.Output;
import dev.execbench.suites.cibench.Notebook.Exercise;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Pairs a file's prose and code into steps, for both layouts. */
final class Cells {
  private static final Pattern THOUGHT = Pattern.compile("\\n\\h*+\\n\\h*+Thought:");
  private static final List<String> HEADER =
      List.of("title", "module", "difficulty", "environment");

  private final String file;
  private final StringBuilder prose = new StringBuilder();
  private final StringBuilder setup = new StringBuilder();
  private final List<Draft> drafts = new ArrayList<>();
  private boolean stored = true;

  private record Draft(String text, StringBuilder code, List<Output> outputs) {}

  Cells(String file) {
    this.file = file;
  }

  void prose(String text) {
    prose.append(text).append("\n\n");
  }

  /** Code with no question of its own joins the step before it, or the set-up. */
  void code(String code, Optional<List<Output>> outputs) {
    if (code.isBlank()) {
      return;
    }
    String text = prose.toString().strip();
    prose.setLength(0);
    if (!text.isEmpty()) {
      drafts.add(new Draft(text, new StringBuilder(), new ArrayList<>()));
    }
    if (drafts.isEmpty()) {
      setup.append(code).append('\n');
      return;
    }
    Draft draft = drafts.get(drafts.size() - 1);
    draft.code().append(code).append('\n');
    outputs.ifPresent(draft.outputs()::addAll);
    stored &= outputs.isPresent();
  }

  Notebook notebook(JsonNode metadata) {
    if (drafts.isEmpty()) {
      throw new InputException(file + ": has no question that is followed by Python code");
    }
    JsonNode types = perStep(metadata, "step_types");
    JsonNode modules = perStep(metadata, "modules");
    List<Exercise> steps = new ArrayList<>();
    for (Draft draft : drafts) {
      int index = steps.size();
      Optional<Target.Type> type = Optional.ofNullable(types.get(index)).map(this::type);
      String[] parts = THOUGHT.split(draft.text(), 2);
      steps.add(
          new Exercise(
              parts[0].strip(),
              parts.length < 2 ? "" : parts[1].strip(),
              draft.code().toString().strip(),
              Libraries.normal(modules.path(index).asText("")),
              type,
              stored
                  ? Optional.of(Target.of(type, CellResult.stored(draft.outputs())))
                  : Optional.empty()));
    }
    Map<String, String> header = new TreeMap<>();
    for (String key : HEADER) {
      if (!metadata.path(key).asText("").isBlank()) {
        header.put(key, metadata.path(key).asText());
      }
    }
    return new Notebook(header, setup.toString().strip(), List.copyOf(steps), Map.of(), Map.of());
  }

  private JsonNode perStep(JsonNode metadata, String key) {
    JsonNode list = metadata.path(key);
    if (!list.isMissingNode() && (!list.isArray() || list.size() != drafts.size())) {
      throw new InputException(
          "%s: has %s steps, but %s lists %s".formatted(file, drafts.size(), key, list.size()));
    }
    return list;
  }

  private Target.Type type(JsonNode name) {
    for (Target.Type type : Target.Type.values()) {
      if (type.label().equalsIgnoreCase(name.asText().strip())) {
        return type;
      }
    }
    throw new InputException(
        "%s: the step type %s is not exec, num, text, vis or table".formatted(file, name));
  }
}
