package dev.execbench.scoring;

import static com.google.common.base.Preconditions.checkArgument;

import org.apache.commons.statistics.distribution.NormalDistribution;

/** How many tasks it takes to see a drop in a rate, by a {@link Comparison}. Thread-safe. */
public final class Power {
  /** The normal distribution's 80% point. */
  static final double Z_80 = 0.8416212335729143;

  private Power() {}

  /** The tasks that it takes to catch {@code drop} 4 times in 5. */
  public static int tasksToDetect(double drop, double flipRate) {
    return tasksToDetect(drop, flipRate, 0.8);
  }

  /**
   * The tasks that it takes to catch {@code drop} with probability {@code power}, by Connor's
   * formula (1987) for paired proportions.
   *
   * @param drop as a fraction: 0.05 for 5 points
   * @param flipRate the share of tasks whose verdict differs between two runs of an unchanged
   *     model: 0 if it is deterministic, and at most 0.5. With several samples of each task, divide
   *     by their number.
   */
  public static int tasksToDetect(double drop, double flipRate, double power) {
    checkArgument(drop >= 1e-4 && drop <= 1, "A drop lies between 0.0001 and 1, not %s", drop);
    checkArgument(
        flipRate >= 0 && flipRate <= 0.5, "A flip rate lies between 0 and 0.5, not %s", flipRate);
    checkArgument(power >= 0.5 && power < 1, "Power lies from 0.5 to below 1, not %s", power);
    double differing = Math.min(1, flipRate + drop);
    double spread =
        Intervals.Z * Math.sqrt(differing)
            + NormalDistribution.of(0, 1).inverseCumulativeProbability(power)
                * Math.sqrt(differing - drop * drop);
    return (int) Math.ceil(spread * spread / (drop * drop));
  }

  /**
   * The detectable drop in a rate, given the one that the present noise alone would allow. The
   * tasks that a drop flips add variance of their own: {@code d * (1 - d) / n} for a drop of d.
   */
  static double withFlips(double noise, int n) {
    double k = Math.pow(Intervals.Z + Z_80, 2) / n;
    return Math.min(1, (k + Math.sqrt(k * k + 4 * (1 + k) * noise * noise)) / (2 * (1 + k)));
  }
}
