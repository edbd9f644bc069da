package dev.execbench.scoring;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number as programs print it.
 *
 * @param value exact; the sign alone for an infinity, and 0 for NaN
 * @param kind how it was written
 */
record PrintedNumber(BigDecimal value, Kind kind) {
  enum Kind {
    INTEGER,
    REAL,
    INFINITY,
    NAN
  }

  /** Parsing digits takes quadratic time, and no answer needs more. */
  private static final int MAX_LENGTH = 5_000;

  private static final String NUMBER =
      "(?<sign>[-+\u2212])?[$\u20ac\u00a3\u00a5]?(?:(?<word>nan|inf(?:inity)?)(?![a-z])"
          + "|(?<digits>(?:[1-9]\\d{0,2}(?:[,_\u00a0\u202f]\\d{3})++(?!\\d)|\\d++)(?:\\.\\d*+)?+|\\.\\d++)"
          + "(?<exponent>e[-+]?\\d++)?+(?<percent> ?[%\uff05])?+)";

  /**
   * Not inside a name such as {@code float64}, nor with a suffix such as {@code 5j} or {@code 5k}.
   */
  private static final Pattern IN_TEXT =
      Pattern.compile("(?<![\\w.])" + NUMBER + "(?<suffix>\\w|\\.\\d)?", Pattern.CASE_INSENSITIVE);

  private static final Pattern ALONE =
      Pattern.compile(
          "(?:(?:np|numpy)\\.\\w++\\(|tensor\\(|array\\(|decimal\\(')?" + NUMBER + "(?:'?\\))?",
          Pattern.CASE_INSENSITIVE);

  /** The number that {@code text} is, with nothing around it but a scalar type's name. */
  static Optional<PrintedNumber> alone(String text) {
    Matcher match = ALONE.matcher(text.strip());
    return text.length() <= MAX_LENGTH && match.matches() ? read(match) : Optional.empty();
  }

  /** The only number in {@code text}. Of several none is taken: a list would always hit. */
  static Optional<PrintedNumber> within(String text) {
    Matcher match = IN_TEXT.matcher(text);
    if (text.length() > MAX_LENGTH || !match.find() || match.group("suffix") != null) {
      return Optional.empty();
    }
    Optional<PrintedNumber> first = read(match);
    return match.find() ? Optional.empty() : first;
  }

  boolean finite() {
    return kind == Kind.INTEGER || kind == Kind.REAL;
  }

  private static Optional<PrintedNumber> read(Matcher match) {
    boolean negative = match.group("sign") != null && !match.group("sign").equals("+");
    String word = match.group("word");
    if (word != null) {
      return Optional.of(
          word.toLowerCase(Locale.ROOT).equals("nan")
              ? new PrintedNumber(BigDecimal.ZERO, Kind.NAN)
              : new PrintedNumber(BigDecimal.valueOf(negative ? -1 : 1), Kind.INFINITY));
    }
    String digits = match.group("digits").replaceAll("[^\\d.]", "");
    String exponent = match.group("exponent") == null ? "" : match.group("exponent");
    if (exponent.length() > "e+9999".length()) {
      return Optional.empty();
    }
    boolean percent = match.group("percent") != null;
    BigDecimal value = new BigDecimal(digits + exponent).scaleByPowerOfTen(percent ? -2 : 0);
    boolean integer = !percent && exponent.isEmpty() && !digits.contains(".");
    return Optional.of(
        new PrintedNumber(negative ? value.negate() : value, integer ? Kind.INTEGER : Kind.REAL));
  }
}
