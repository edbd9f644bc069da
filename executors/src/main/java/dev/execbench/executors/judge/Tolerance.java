package dev.execbench.executors.judge;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** Whether an actual token is near enough to an expected one. */
final class Tolerance implements BiPredicate<String, String> {
  private static final Pattern INTEGER = Pattern.compile("[+-]?\\d++");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d{1,4})?");
  private static final Pattern NAN = Pattern.compile("(?i)[+-]?nan");

  /** Reading a number takes quadratic time. No floating-point type prints one this long. */
  private static final int LONGEST = 5000;

  private final BigDecimal tolerance;

  Tolerance(double tolerance) {
    checkArgument(
        tolerance >= 0 && Double.isFinite(tolerance),
        "The tolerance must be 0 or more, not %s",
        tolerance);
    this.tolerance = BigDecimal.valueOf(tolerance);
  }

  @Override
  public boolean test(String expected, String actual) {
    if (expected.equals(actual)) {
      return !NAN.matcher(actual).matches();
    }
    if (!isNumber(expected) || !isNumber(actual)) {
      return false;
    }
    BigDecimal wanted = new BigDecimal(expected);
    BigDecimal error = wanted.subtract(new BigDecimal(actual), MathContext.DECIMAL128).abs();
    // Otherwise 1000000008.0 would pass for 1000000007.
    if (INTEGER.matcher(expected).matches()) {
      return !INTEGER.matcher(actual).matches()
          && error.compareTo(tolerance.multiply(wanted.abs().max(BigDecimal.ONE))) <= 0
          && error.compareTo(BigDecimal.ONE) < 0;
    }
    return error.compareTo(tolerance.multiply(wanted.abs().max(BigDecimal.ONE))) <= 0;
  }

  private static boolean isNumber(String token) {
    return token.length() <= LONGEST && NUMBER.matcher(token).matches();
  }
}
