package dev.execbench.suites.cibench;

import dev.execbench.scoring.NumericAccuracy;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares printed numbers and tables by value. */
final class Printed {
  private static final Pattern NUMBER =
      Pattern.compile("(?<![\\w.])[-+]?\\d++(?:\\.\\d*+)?(?:[eE][-+]?\\d++)?%?");
  private static final Pattern SCALAR =
      Pattern.compile("\\bnp\\.(?:\\w++\\(([^()]*+)\\)|(True|False)_)");

  private Printed() {}

  /** Without NumPy's wrappers around scalars, which only a value has; and with accents composed. */
  static String plain(String text) {
    return Normalizer.normalize(SCALAR.matcher(text).replaceAll("$1$2"), Normalizer.Form.NFC);
  }

  /** One number is looked for on the last line alone; several must all be there, in order. */
  static boolean sameNumbers(Target target, String actual) {
    NumericAccuracy numbers = accuracy(target);
    String expected = target.text();
    if (unquoted(expected).equals(unquoted(actual))) {
      return true;
    }
    if (numbers.matches(expected, expected)) {
      return numbers.matches(expected, actual.substring(actual.lastIndexOf('\n') + 1));
    }
    List<String> wanted = numbersIn(expected);
    return !wanted.isEmpty() && pairwise(wanted, numbersIn(actual), numbers::matches);
  }

  /** Both are CSV. Rows and columns must be in the same order. */
  static boolean sameTable(Target target, String actual) {
    NumericAccuracy numbers = accuracy(target);
    BiPredicate<String, String> sameCell =
        (a, b) ->
            plain(a).equals(plain(b)) || (isNumber(a) && isNumber(b) && numbers.matches(a, b));
    return pairwise(table(target.text()), table(actual), (a, b) -> pairwise(a, b, sameCell));
  }

  private static NumericAccuracy accuracy(Target target) {
    return target.tolerance() == 0
        ? NumericAccuracy.of()
        : NumericAccuracy.within(target.tolerance(), 0);
  }

  private static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  private static String unquoted(String text) {
    return plain(text).replace("'", "");
  }

  private static List<String> numbersIn(String text) {
    return NUMBER.matcher(text).results().map(MatchResult::group).toList();
  }

  private static <T> boolean pairwise(List<T> wanted, List<T> given, BiPredicate<T, T> same) {
    return wanted.size() == given.size()
        && IntStream.range(0, wanted.size()).allMatch(i -> same.test(wanted.get(i), given.get(i)));
  }

  private static List<List<String>> table(String csv) {
    List<List<String>> rows = new ArrayList<>();
    List<String> row = new ArrayList<>();
    StringBuilder cell = new StringBuilder();
    boolean quoted = false;
    String text = csv + "\n";
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '"') {
        quoted = !quoted;
        // The second of two quotes, which stand for one.
        cell.append(quoted && i > 0 && text.charAt(i - 1) == '"' ? "\"" : "");
      } else if (quoted || (next != ',' && next != '\n')) {
        cell.append(next);
      } else {
        row.add(cell.toString().strip());
        cell.setLength(0);
        if (next == '\n') {
          rows.add(row);
          row = new ArrayList<>();
        }
      }
    }
    return rows;
  }
}
