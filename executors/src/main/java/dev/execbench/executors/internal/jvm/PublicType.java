package dev.execbench.executors.internal.jvm;

import java.util.Optional;
import java.util.Set;

/** Finds the public top-level type of Java source, whose name the file must have. */
final class PublicType {
  private static final Set<String> KINDS = Set.of("class", "interface", "enum", "record");

  private PublicType() {}

  static Optional<String> in(String source) {
    int depth = 0;
    boolean isPublic = false;
    String previous = "";
    int at = 0;
    while (at < source.length()) {
      char c = source.charAt(at);
      int end = endOfToken(source, at);
      if (c == '{' || c == '(') {
        depth++;
      } else if (c == '}' || c == ')') {
        depth--;
      }
      if (depth == 0 && (c == '}' || c == ';')) {
        isPublic = false;
      } else if (depth == 0 && Character.isJavaIdentifierStart(c)) {
        String word = source.substring(at, end);
        if (isPublic && KINDS.contains(previous)) {
          // The compiler will object to a name that no file can have.
          return Optional.of(word).filter(name -> name.length() <= 60 && !name.contains("\0"));
        }
        isPublic |= word.equals("public");
        previous = word;
      }
      at = end;
    }
    return Optional.empty();
  }

  private static int endOfToken(String source, int start) {
    if (source.startsWith("//", start)) {
      int end = start;
      while (end < source.length() && source.charAt(end) != '\n' && source.charAt(end) != '\r') {
        end++;
      }
      return end;
    }
    if (source.startsWith("/*", start)) {
      int close = source.indexOf("*/", start + 2);
      return close < 0 ? source.length() : close + 2;
    }
    char first = source.charAt(start);
    if (first == '"' || first == '\'') {
      String quote = source.startsWith("\"\"\"", start) ? "\"\"\"" : String.valueOf(first);
      int end = start + quote.length();
      while (end < source.length() && !source.startsWith(quote, end)) {
        end += source.charAt(end) == '\\' ? 2 : 1;
      }
      return Math.min(source.length(), end + quote.length());
    }
    int end = start + 1;
    if (Character.isJavaIdentifierStart(first)) {
      while (end < source.length() && Character.isJavaIdentifierPart(source.charAt(end))) {
        end++;
      }
    }
    return end;
  }
}
