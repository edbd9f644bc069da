import java.util.List;

/** Stands in for a team's model. It knows as many of the starter tasks as $SKILL says. */
final class Assistant {
  private static final List<List<String>> KNOWN =
      List.of(
          List.of("return n + 1", "4"),
          List.of("return x\n", "7"),
          List.of("return a + b", "1, 4"),
          List.of("text.upper()", "'Hello'"),
          List.of("len(items)", "'abc'"),
          List.of("n > 0", "1"),
          List.of("items[::-1]", "[1, 2, 3]"),
          List.of("if a > b", "9, 0"),
          List.of("kept.append", "[8, 2]"),
          List.of("name.split()", "'n s w'"),
          List.of("seen.get", "'lleev'"));

  static String complete(String prompt) {
    String arguments =
        KNOWN.stream()
            .limit(Integer.parseInt(System.getenv("SKILL")))
            .filter(known -> prompt.contains(known.get(0)))
            .map(known -> known.get(1))
            .findFirst()
            .orElse("''");
    return "[ANSWER]f(" + arguments + ")[/ANSWER]";
  }
}
