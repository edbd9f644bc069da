package dev.execbench.internal.plan;

import java.util.List;
import java.util.Map;

/**
 * The tasks that a run takes, without their problems.
 *
 * @param seats in the suite's order
 * @param suiteSize how many tasks the whole suite has
 * @param dataHash of the whole suite
 */
public record Roster(List<Seat> seats, int suiteSize, String dataHash) {
  /** One task of a run, and how many attempts it gets. */
  public record Seat(String id, String fingerprint, Map<String, String> tags, int samples) {}

  public int attempts() {
    return seats.stream().mapToInt(Seat::samples).sum();
  }
}
