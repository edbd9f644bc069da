package dev.execbench.suites.cibench;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.base.CharMatcher;
import dev.execbench.error.InputException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the authors' Markdown layout: a YAML header, then questions and fenced Python. */
final class MarkdownNotebook {
  private static final YAMLMapper YAML = new YAMLMapper();

  /** Each way to open a block of Python. One that is missed would leak into the next question. */
  private static final Pattern PYTHON =
      Pattern.compile(
          "(?i)(\\h*+)(`{3,}+|~{3,}+)\\h*+\\{?\\.?(?:i?python3?|py3?|code-cell)(?![\\w-])[^`]*+$");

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
      header = header(file, start + 1, String.join("\n", lines.subList(start + 1, end)));
      start = end + 1;
    }
    Cells cells = new Cells(file);
    int at = start;
    while (at < lines.size()) {
      Matcher fence = PYTHON.matcher(lines.get(at));
      if (fence.lookingAt()) {
        int end = closing(file, lines, at, fence.group(2), "code block");
        cells.prose(String.join("\n", lines.subList(start, at)));
        cells.code(code(lines.subList(at + 1, end), fence.group(1)), Optional.empty());
        start = end + 1;
        at = end;
      }
      at++;
    }
    return cells.notebook(header.has("jupyter") ? header.get("jupyter") : header);
  }

  /** A block in a list is indented with its fence, which is not the code's own indentation. */
  private static String code(List<String> lines, String indent) {
    return lines.stream()
        .map(line -> line.startsWith(indent) ? line.substring(indent.length()) : line)
        .collect(joining("\n"));
  }

  private static int closing(String file, List<String> lines, int open, String mark, String what) {
    for (int i = open + 1; i < lines.size(); i++) {
      String line = CharMatcher.whitespace().trimFrom(lines.get(i));
      if (line.startsWith(mark) && CharMatcher.is(mark.charAt(0)).matchesAllOf(line)) {
        return i;
      }
      if (line.startsWith(mark) && PYTHON.matcher(line).lookingAt()) {
        break;
      }
    }
    throw new InputException("%s:%s: the %s is never closed".formatted(file, open + 1, what));
  }

  private static JsonNode header(String file, int linesBefore, String yaml) {
    try {
      return YAML.readTree(yaml);
    } catch (JsonProcessingException e) {
      int line =
          linesBefore + Math.max(1, e.getLocation() == null ? 1 : e.getLocation().getLineNr());
      String cause = e.getOriginalMessage().lines().findFirst().orElse("");
      throw new InputException("%s:%s: the header is not YAML: %s".formatted(file, line, cause), e);
    }
  }
}
