package dev.execbench.suites.answer;

import java.util.List;
import java.util.regex.Pattern;

/** Takes the sentences from around code that has no fence. */
final class Prose {
  /** Two words of which the first is capitalized, a lone exclamation or heading, or bold text. */
  private static final Pattern SENTENCE =
      Pattern.compile(
          "[A-Z][a-z'’]*+,? [A-Za-z`][^;{=]*+(?:=.*[.:])?|(?!End\\.)[A-Z][a-z]++[.!:](?: [A-Z].*+)?|\\*\\*.*+");

  private static final Pattern CODE_SIGN = Pattern.compile("[(=;]|^(?:import|return) ");

  private Prose() {}

  /** The runs of lines that sentences and fences part. Beside prose, they must look like code. */
  static List<String> codeRuns(String text) {
    StringBuilder marked = new StringBuilder();
    boolean inString = false;
    for (String line : text.lines().toList()) {
      String trimmed = line.stripTrailing();
      boolean parts = trimmed.startsWith("```") || SENTENCE.matcher(trimmed).matches();
      marked.append(parts && !inString ? "\0" : line + "\n");
      inString ^= (count(line, "\"\"\"") + count(line, "'''")) % 2 == 1;
    }
    List<String> runs = List.of(marked.toString().split("\0", -1));
    if (runs.size() == 1 && !text.isBlank()) {
      return runs;
    }
    return runs.stream()
        .filter(run -> run.lines().anyMatch(line -> CODE_SIGN.matcher(line.strip()).find()))
        .toList();
  }

  private static int count(String line, String mark) {
    return (line.length() - line.replace(mark, "").length()) / mark.length();
  }
}
