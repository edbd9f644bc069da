package dev.execbench.scoring;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Holm's correction for multiple comparisons (1979). Calling every adjusted p-value below 0.05
 * significant leaves at most a 5% chance of any false claim, however the tests depend on each
 * other.
 */
final class Holm {
  private Holm() {}

  /** The adjusted p-values, in the order given. */
  static List<Double> adjust(List<Double> pValues) {
    pValues.forEach(p -> checkArgument(p >= 0 && p <= 1, "%s is not a p-value", p));
    List<Double> adjusted = new ArrayList<>(pValues);
    List<Integer> ascending =
        IntStream.range(0, adjusted.size())
            .boxed()
            .sorted(Comparator.comparing(adjusted::get))
            .toList();
    int remaining = adjusted.size();
    double highest = 0;
    for (int index : ascending) {
      highest = Math.max(highest, Math.min(1, remaining-- * adjusted.get(index)));
      adjusted.set(index, highest);
    }
    return List.copyOf(adjusted);
  }
}
