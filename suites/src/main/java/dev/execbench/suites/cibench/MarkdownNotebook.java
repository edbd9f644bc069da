package dev.execbench.suites.cibench;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.execbench.error.InputException;
import java.util.List;
import java.util.Optional;

/** Reads the authors' Markdown layout: a YAML header, then questions and fenced Python. */
final class MarkdownNotebook {
  private static final YAMLMapper YAML = new YAMLMapper();

  private MarkdownNotebook() {}

  static Notebook read(String file, String text) {
    List<String> lines = text.lines().toList();
    int start = 0;
    while (start < lines.size() && lines.get(start).isBlank()) {
      start++;
    }
    JsonNode header = MissingNode.getInstance();
    if (start < lines.size() && lines.get(start).strip().equals("---")) {
      int end = closing(file, lines, start, "---", "header");
      header = header(file, String.join("\n", lines.subList(start + 1, end)));
      start = end + 1;
    }
    Cells cells = new Cells(file);
    int at = start;
    while (at < lines.size()) {
      if (lines.get(at).strip().matches("(?i)``` ?(?:python3?|py)")) {
        int end = closing(file, lines, at, "```", "code block");
        cells.prose(String.join("\n", lines.subList(start, at)));
        cells.code(String.join("\n", lines.subList(at + 1, end)), Optional.empty());
        start = end + 1;
        at = end;
      }
      at++;
    }
    return cells.notebook(header.has("jupyter") ? header.get("jupyter") : header);
  }

  private static int closing(String file, List<String> lines, int open, String mark, String what) {
    for (int i = open + 1; i < lines.size(); i++) {
      if (lines.get(i).strip().equals(mark)) {
        return i;
      }
    }
    throw new InputException("%s:%s: the %s is never closed".formatted(file, open + 1, what));
  }

  private static JsonNode header(String file, String yaml) {
    try {
      return YAML.readTree(yaml);
    } catch (JsonProcessingException e) {
      throw new InputException(file + ": the header is not YAML: " + e.getOriginalMessage(), e);
    }
  }
}
