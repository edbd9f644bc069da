package dev.execbench.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Spoils good samples for property tests, the same way for the same seed. For one thread. */
public final class Damage {
  /** What no error of ours holds: the names and the advice of the JDK and of Jackson. */
  public static final Pattern FOREIGN_WORDS =
      Pattern.compile(
          "\\b(?:java|com\\.fasterxml|dev\\.execbench)\\.[a-z]|Feature\\b|Constraints|\\[Source:"
              + "|deserializ|Cannot invoke|out of bounds|For input string");

  /** Work that grows with the square of this takes minutes, so that a test shows it. */
  private static final int LONG = 200_000;

  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}:]|[^\\s\",:\\[\\]{}]++");

  private static final List<String> PIECES =
      List.of(
          ("\n|\r| |\t|\0|\ud800|\ufeff|İ|😀|\\|'|\"|'''|`|```|```python\n|(|)|[|]|{|}|{{|<|,|:|;"
                  + "|.|*|#|-|=|a|A|_|0|9|1e9|f(|def |import |raises |assert |[ANSWER]|[/ANSWER]"
                  + "|<think>|</think>|[{|\\\"|/*|..")
              .split("\\|", -1));

  private static final List<String> VALUES =
      List.of(
          ("null true 0 -1 0.5 1e400 -1e400 NaN 2147483648 9223372036854775807 1e-400"
                  + " 99999999999999999999 \"\" \"x\" \"\\u0000\" \"\\ud800\" \"../x\" \"/\" \"-1\""
                  + " \"PT-1S\" \"PT2000000000000000H\" [] [null] [[]] [1] [\"\"] [{}] {}"
                  + " {\"\":null} {\"a\":{}}")
              .split(" ", -1));

  private final Random random;

  public Damage(long seed) {
    // Near seeds would make the same first choice.
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  public <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** {@code good} with a few parts cut, added or repeated, the last perhaps very many times. */
  public String text(String good) {
    return text(good, piece -> piece);
  }

  private String text(String good, UnaryOperator<String> escape) {
    StringBuilder text = new StringBuilder(good);
    for (int left = random.nextInt(3); left >= 0; left--) {
      int at = random.nextInt(text.length() + 1);
      int end = Math.min(text.length(), at + 1 + random.nextInt(random.nextBoolean() ? 3 : 30));
      String own = text.substring(at, end);
      String piece = own.isEmpty() || random.nextBoolean() ? escape.apply(oneOf(PIECES)) : own;
      switch (random.nextInt(5)) {
        case 0 -> text.delete(at, end);
        case 1 -> text.setLength(at);
        case 2 -> text.insert(at, piece.repeat(left == 0 ? LONG / piece.length() : 2));
        default -> text.insert(at, piece);
      }
    }
    return text.toString();
  }

  /** JSON or JSON Lines with one value replaced, spoiled or nested deep, or its syntax broken. */
  public String json(String good) {
    List<int[]> values = values(good);
    int[] span = oneOf(values);
    String old = good.substring(span[0], span[1]);
    int choice = random.nextInt(10);
    if (choice == 0) {
      return text(good);
    }
    String value;
    if (choice == 1) {
      int depth = oneOf(List.of(1, 40, 450, 5000));
      value = "[".repeat(depth) + old + "]".repeat(depth);
    } else if (choice == 2) {
      int[] other = oneOf(values);
      value = good.substring(other[0], other[1]);
    } else if (choice <= 5 && old.startsWith("\"")) {
      value = '"' + text(old.substring(1, old.length() - 1), Damage::escape) + '"';
    } else {
      value = oneOf(VALUES);
    }
    return good.substring(0, span[0]) + value + good.substring(span[1]);
  }

  /** The start and end of each value and key. */
  private static List<int[]> values(String json) {
    List<int[]> spans = new ArrayList<>();
    List<Integer> open = new ArrayList<>();
    for (MatchResult token : TOKEN.matcher(json).results().toList()) {
      switch (token.group()) {
        case "[", "{" -> open.add(token.start());
        case "]", "}" -> spans.add(new int[] {open.remove(open.size() - 1), token.end()});
        case ":" -> {}
        default -> spans.add(new int[] {token.start(), token.end()});
      }
    }
    return spans;
  }

  private static String escape(String piece) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < piece.length(); i++) {
      char c = piece.charAt(i);
      boolean plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
      out.append(plain ? c + "" : "\\u" + Integer.toHexString(0x10000 | c).substring(1));
    }
    return out.toString();
  }

  /** {@code text} in UTF-8, with a question mark for a lone surrogate. */
  public static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
