package dev.execbench.task;

import dev.execbench.model.Sampling;
import java.util.List;

/**
 * How a benchmark's authors sampled, for a run that is to be compared with their figures.
 * Immutable.
 */
public interface Protocol {
  /** The sampling behind their pass@{@code k}. */
  Sampling sampling(int k);

  /** How many samples of each task they took for pass@{@code k}. */
  int samples(int k);

  /** What still differs from their runs, such as the wording of the prompt. */
  List<String> differences();
}
