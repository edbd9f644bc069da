package dev.execbench.suites.codescope.internal.generation;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Input;
import dev.execbench.exec.Limits;
import dev.execbench.exec.Prepared;
import dev.execbench.exec.Status;
import dev.execbench.executors.judge.Judgement;
import dev.execbench.executors.judge.TestCase;
import dev.execbench.executors.judge.TestResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Measures a candidate against the original. Both have passed every test. */
record Race(Goal goal, Prepared original, Prepared candidate, Limits limits) {
  private static final int ROUNDS = 7;
  private static final int TESTS = 3;
  private static final double MARGIN = 0.05;
  private static final int PUBLISHED_ROUNDS = 50;

  /** The original's best cost and the candidate's worst, each a mean over the tests that ran. */
  record Result(boolean won, double original, double candidate) {}

  /**
   * Runs the two in turn on the costliest tests. The candidate wins if its worst round beats the
   * original's best by a margin. Equal programs, with independent noise, get even that far without
   * the margin once in C(14, 7) = 3,432 races.
   */
  Result strict(Judgement before, Judgement after) throws InterruptedException {
    List<TestResult> all = new ArrayList<>(before.results());
    all.addAll(after.results());
    all.sort(Comparator.comparingDouble(test -> -goal.cost(test.execution())));
    List<TestCase> tests = all.stream().map(TestResult::test).distinct().limit(TESTS).toList();
    double best = Double.MAX_VALUE;
    double worst = 0;
    boolean ahead = true;
    for (int round = 0; round < ROUNDS && ahead; round++) {
      // Whichever runs second finds the caches warm, so they take turns at it.
      if (round % 2 == 0) {
        best = Math.min(best, cost(original, tests));
        worst = Math.max(worst, cost(candidate, tests));
      } else {
        worst = Math.max(worst, cost(candidate, tests));
        best = Math.min(best, cost(original, tests));
      }
      ahead = best - worst > Math.max(MARGIN * best, goal.resolution());
    }
    return new Result(ahead, best, worst);
  }

  /** The authors' rule: one measurement of the candidate is below all 50 of the original. */
  Result published(List<TestCase> tests) throws InterruptedException {
    double once = cost(candidate, tests);
    double best = Double.MAX_VALUE;
    for (int round = 0; round < PUBLISHED_ROUNDS && once < best; round++) {
      best = Math.min(best, cost(original, tests));
    }
    return new Result(once < best, best, once);
  }

  private double cost(Prepared program, List<TestCase> tests) throws InterruptedException {
    double sum = 0;
    for (TestCase test : tests) {
      Execution run = program.run(Input.of(test.input()).withLimits(limits));
      // A run that dies is cheap, and must not count as such.
      double ceiling =
          goal == Goal.TIME ? limits.cpuTime().toMillis() : limits.memoryBytes() / 1024.0;
      sum += run.status() == Status.OK ? goal.cost(run) : ceiling;
    }
    return sum / tests.size();
  }
}
