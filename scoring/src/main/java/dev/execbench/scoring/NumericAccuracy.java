package dev.execbench.scoring;

import static com.google.common.base.Preconditions.checkArgument;

import dev.execbench.result.Attempt;
import dev.execbench.result.Outcome;
import dev.execbench.result.Results;
import dev.execbench.result.Step;
import dev.execbench.scoring.PrintedNumber.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Of the steps that expect a number, the share that gave it; between 0 and 1, and unavailable if no
 * step expects one (Zhang et al., 2024, "CIBench"). Immutable.
 *
 * <p>Numbers match when {@code |actual - expected| <= max(absolute, relative * |expected|)}, so 5
 * is not 15. {@code 1,234.5}, {@code 1.2e3}, {@code 85%} (which is 0.85), {@code np.float64(0.5)},
 * {@code inf} and {@code nan} are read. The actual text may have words around its number, but no
 * second number. A task must record what it expects even where the model gave no answer.
 */
public final class NumericAccuracy extends StepRate {
  static final String NAME = "numeric-accuracy";

  private final String name;
  private final BigDecimal absolute;
  private final BigDecimal relative;
  private final boolean exactIntegers;

  private NumericAccuracy(String name, double absolute, double relative, boolean exactIntegers) {
    this.name = name;
    this.absolute = BigDecimal.valueOf(absolute);
    this.relative = BigDecimal.valueOf(relative);
    this.exactIntegers = exactIntegers;
  }

  /** Allows for rounding alone: absolute 1e-9 or relative 1e-6. Two integers must be equal. */
  public static NumericAccuracy of() {
    return new NumericAccuracy(NAME, 1e-9, 1e-6, true);
  }

  /** Allows the greater of two tolerances, for integers too. The metric's name shows them. */
  public static NumericAccuracy within(double absolute, double relative) {
    checkArgument(
        absolute >= 0 && relative >= 0 && Double.isFinite(absolute + relative),
        "Tolerances must be finite and at least 0, not %s and %s",
        absolute,
        relative);
    String name = NAME + "@" + plain(absolute) + "/" + plain(relative);
    return new NumericAccuracy(name, absolute, relative, false);
  }

  /** Whether each text holds exactly one number, and the two match. */
  public boolean matches(String expected, String actual) {
    Optional<PrintedNumber> wanted = PrintedNumber.within(expected);
    Optional<PrintedNumber> given = PrintedNumber.within(actual);
    return wanted.isPresent() && given.isPresent() && close(wanted.get(), given.get());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  protected OptionalDouble stepValue(Step step) {
    String expected = step.expected().orElse("");
    if (PrintedNumber.alone(expected).isEmpty()) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(matches(expected, step.actual().orElse("")) ? 1 : 0);
  }

  /** Leaving out the tasks that a model did not answer would reward it for silence. */
  @Override
  protected Optional<String> refusal(Results results) {
    return results.tasks().stream()
        .filter(task -> task.count(Outcome.FAILED) > 0)
        .filter(task -> task.attempts().stream().allMatch(NumericAccuracy::tellsNothing))
        .findFirst()
        .map(task -> task.id() + " got no answer and does not record whether it expects a number");
  }

  private static boolean tellsNothing(Attempt attempt) {
    return switch (attempt.verdict().reason()) {
      case NO_ANSWER, CUT_OFF, PROMPT_TOO_LONG ->
          attempt.steps().stream().allMatch(step -> step.expected().isEmpty());
      default -> attempt.verdict().outcome() == Outcome.UNFINISHED;
    };
  }

  private boolean close(PrintedNumber expected, PrintedNumber actual) {
    if (!expected.finite() || !actual.finite()) {
      return expected.equals(actual);
    }
    if (exactIntegers && expected.kind() == Kind.INTEGER && actual.kind() == Kind.INTEGER) {
      return expected.value().compareTo(actual.value()) == 0;
    }
    BigDecimal error = actual.value().subtract(expected.value(), MathContext.DECIMAL128).abs();
    return error.compareTo(absolute.max(relative.multiply(expected.value().abs()))) <= 0;
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NumericAccuracy that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
