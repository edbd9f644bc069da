package dev.execbench.junit;

import static java.util.Objects.requireNonNull;

import dev.execbench.result.Results;

/**
 * What an assertion is about.
 *
 * @param run the whole run, which must be complete even where a slice is
 * @param slice the tasks under test
 * @param filter how they were chosen, for messages; empty for all
 */
record Subject(Results run, Results slice, String filter) {
  static Subject of(Results run) {
    return new Subject(requireNonNull(run, "The results are null"), run, "");
  }

  Subject where(String tag, String value) {
    String more = (filter.isEmpty() ? " where " : " and ") + tag + "=" + value;
    return new Subject(run, slice.where(tag, value), filter + more);
  }

  /** Such as {@code assistant (v7) on mbpp where level=hard}. */
  String name() {
    String label = run.info().label().map(text -> " (" + text + ")").orElse("");
    return run.info().model() + label + " on " + run.info().suite() + filter;
  }
}
