package dev.execbench.suites.internal.stdio;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Whether a program printed the expected text. Line ends, space at the end of a line and blank
 * lines at the end never matter.
 *
 * @param tolerance if above 0, the texts are compared word by word, and where the expected word is
 *     a number with a point or an exponent, the other may be off by this much, absolutely or
 *     relatively. Integers are always exact.
 */
public record OutputComparison(double tolerance) {
  private static final Pattern SPACE = Pattern.compile("\\s++");
  private static final Pattern INTEGER = Pattern.compile("[-+]?+\\d++");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?+\\d++)?+");

  boolean matches(String expected, String actual) {
    if (tolerance == 0) {
      return lines(expected).equals(lines(actual));
    }
    // One word too many is enough to tell, however much a program printed.
    String[] wanted = SPACE.split(expected.strip(), -1);
    String[] got = SPACE.split(actual.strip(), wanted.length + 1);
    boolean same = wanted.length == got.length;
    for (int i = 0; same && i < wanted.length; i++) {
      same = wanted[i].equals(got[i]) || close(wanted[i], got[i]);
    }
    return same;
  }

  private static String lines(String text) {
    StringBuilder out = new StringBuilder(text.length());
    text.stripTrailing().lines().forEach(line -> out.append(line.stripTrailing()).append('\n'));
    return out.toString();
  }

  private boolean close(String expected, String actual) {
    if (INTEGER.matcher(expected).matches()
        || !List.of(expected, actual).stream().allMatch(NUMBER.asMatchPredicate())) {
      return false;
    }
    double wanted = Double.parseDouble(expected);
    double error = Math.abs(Double.parseDouble(actual) - wanted);
    return Double.isFinite(error) && error <= tolerance * Math.max(1, Math.abs(wanted));
  }
}
