package dev.execbench.suites.answer;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What the label of a fence says of its block. */
final class Labels {
  private static final List<Set<String>> SAME_LANGUAGE =
      List.of(
          Set.of("python", "py", "python3", "py3", "python2"),
          Set.of("cpp", "c++", "cxx", "cc"),
          Set.of("csharp", "c#", "cs"),
          Set.of("javascript", "js", "node", "nodejs"),
          Set.of("typescript", "ts"),
          Set.of("kotlin", "kt"),
          Set.of("go", "golang"),
          Set.of("rust", "rs"),
          Set.of("ruby", "rb"),
          Set.of("perl", "pl"),
          Set.of("d", "dlang"),
          Set.of("delphi", "pascal", "pas", "objectpascal"),
          Set.of("bash", "sh", "shell"));

  private static final Set<String> NOT_CODE =
      Set.of(
          "text", "txt", "plaintext", "output", "input", "console", "json", "bash", "sh", "shell");

  private Labels() {}

  /** How likely a block is the code that was asked for, from 0 to 3. */
  static int rank(String label, String language) {
    String name = language.toLowerCase(Locale.ROOT);
    if (label.equals(name)
        || SAME_LANGUAGE.stream().anyMatch(same -> same.contains(label) && same.contains(name))) {
      return 3;
    }
    return label.isEmpty() ? 2 : NOT_CODE.contains(label) ? 0 : 1;
  }
}
