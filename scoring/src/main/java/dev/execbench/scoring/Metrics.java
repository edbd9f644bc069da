package dev.execbench.scoring;

import dev.execbench.error.InputException;
import dev.execbench.result.Metric;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds metrics by name. Thread-safe. */
public final class Metrics {
  private static final Pattern PASS_AT_K = Pattern.compile("pass@([1-9]\\d{0,8})");
  private static final String TOLERANCE = "(\\d{1,20}(?:\\.\\d{1,30})?(?:e-\\d{1,2})?)";
  private static final Pattern WITH_TOLERANCES =
      Pattern.compile(NumericAccuracy.NAME + "@" + TOLERANCE + "/" + TOLERANCE);

  private Metrics() {}

  /**
   * The built-in metric of this name, such as {@code pass@5}, in any case.
   *
   * @throws InputException if there is none
   */
  public static Metric named(String name) {
    return named(name, List.of());
  }

  /** Like {@link #named(String)}, but looks first among {@code others}, such as a suite's own. */
  public static Metric named(String name, List<? extends Metric> others) {
    String wanted = normal(name);
    for (Metric metric : others) {
      if (normal(metric.name()).equals(wanted)) {
        return metric;
      }
    }
    Matcher passAtK = PASS_AT_K.matcher(wanted);
    if (passAtK.matches()) {
      return PassAtK.of(Integer.parseInt(passAtK.group(1)));
    }
    if (wanted.equals(ExecutableRate.of().name())) {
      return ExecutableRate.of();
    }
    if (wanted.equals(NumericAccuracy.NAME)) {
      return NumericAccuracy.of();
    }
    Matcher tolerances = WITH_TOLERANCES.matcher(wanted);
    if (tolerances.matches()) {
      return NumericAccuracy.within(
          Double.parseDouble(tolerances.group(1)), Double.parseDouble(tolerances.group(2)));
    }
    Set<String> known =
        new LinkedHashSet<>(
            List.of(
                "pass@K (K from 1)",
                ExecutableRate.of().name(),
                NumericAccuracy.NAME,
                NumericAccuracy.NAME + "@ABSOLUTE/RELATIVE"));
    others.stream().filter(m -> !(m instanceof PassAtK)).forEach(m -> known.add(m.name()));
    throw new InputException(
        "Unknown metric '" + name + "'. The metrics are: " + String.join(", ", known) + ".");
  }

  private static String normal(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace('_', '-').replace(' ', '-');
  }
}
