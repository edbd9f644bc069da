package dev.execbench.perf;

import java.util.Locale;

/** Prints figures beside their targets, and remembers a miss. */
public final class Targets {
  private boolean missed;

  public void atLeast(String what, double figure, double target) {
    report(what, figure, "at least", target, figure >= target);
  }

  public void atMost(String what, double figure, double target) {
    report(what, figure, "at most", target, figure <= target);
  }

  /** Prints a figure that has no target. */
  public void note(String what, double figure, String unit) {
    System.out.printf(Locale.ROOT, "       %-64s %9.2f %s%n", what, figure, unit);
  }

  boolean missed() {
    return missed;
  }

  private void report(String what, double figure, String bound, double target, boolean met) {
    missed |= !met;
    System.out.printf(
        Locale.ROOT,
        "%-6s %-64s %9.2f (%s %s)%n",
        met ? "met" : "MISSED",
        what,
        figure,
        bound,
        target);
  }
}
