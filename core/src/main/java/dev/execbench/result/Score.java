package dev.execbench.result;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A value with its 95% interval and counts, or the reason why there is none. Missing is not zero:
 * asking an unavailable score for a number throws. Immutable.
 */
public final class Score {
  private final double value;
  private final double low;
  private final double high;
  private final int n;
  private final int unfinished;
  private final @Nullable String whyUnavailable;

  private Score(
      double value, double low, double high, int n, int unfinished, @Nullable String why) {
    this.value = value;
    this.low = low;
    this.high = high;
    this.n = n;
    this.unfinished = unfinished;
    this.whyUnavailable = why;
  }

  /** A score over {@code n} tasks. Rates are fractions. */
  public static Score of(double value, double low, double high, int n) {
    checkArgument(low <= value && value <= high, "%s is not within [%s, %s]", value, low, high);
    checkArgument(n > 0, "A score needs at least one task");
    return new Score(value, low, high, n, 0, null);
  }

  public static Score unavailable(String reason) {
    return new Score(0, 0, 0, 0, 0, reason);
  }

  /** This score, marked as leaving out {@code attempts} unfinished attempts. */
  public Score withUnfinished(int attempts) {
    return new Score(value, low, high, n, attempts, whyUnavailable);
  }

  public boolean available() {
    return whyUnavailable == null;
  }

  public Optional<String> whyUnavailable() {
    return Optional.ofNullable(whyUnavailable);
  }

  public double value() {
    return ifAvailable(value);
  }

  /** The lower end of the 95% interval. */
  public double low() {
    return ifAvailable(low);
  }

  /** The upper end of the 95% interval. */
  public double high() {
    return ifAvailable(high);
  }

  /** How many tasks the score rests on. */
  public int n() {
    return n;
  }

  /** How many attempts it leaves out because they are unfinished. */
  public int unfinished() {
    return unfinished;
  }

  private double ifAvailable(double number) {
    if (whyUnavailable != null) {
      throw new IllegalStateException("The score is unavailable: " + whyUnavailable);
    }
    return number;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Score that
        && Double.compare(value, that.value) == 0
        && Double.compare(low, that.low) == 0
        && Double.compare(high, that.high) == 0
        && n == that.n
        && unfinished == that.unfinished
        && Objects.equals(whyUnavailable, that.whyUnavailable);
  }

  @Override
  public int hashCode() {
    return Objects.hash(value, low, high, n, unfinished, whyUnavailable);
  }

  /** Such as {@code 0.3421 (95% interval 0.3110 to 0.3740, n = 800)}. */
  @Override
  public String toString() {
    String text =
        whyUnavailable != null
            ? "unavailable: " + whyUnavailable
            : String.format(
                Locale.ROOT, "%.4f (95%% interval %.4f to %.4f, n = %d)", value, low, high, n);
    return unfinished == 0 ? text : text + "; incomplete: " + unfinished + " unfinished";
  }
}
