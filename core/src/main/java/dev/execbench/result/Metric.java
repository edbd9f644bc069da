package dev.execbench.result;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.util.SortedMap;

/**
 * A pure function from recorded attempts to a score. It calls no model and runs no code, so a
 * stored run can be scored again at any time. An implementation must be thread-safe.
 *
 * <p>Unfinished attempts never count as zero: a metric leaves them out, and reports how many there
 * were through {@link Score#unfinished()}.
 */
public interface Metric {
  /** The score's name in reports and in JSON, such as {@code pass@1}. */
  String name();

  /** The score, or {@link Score#unavailable} with the reason. */
  Score score(Results results);

  /** The score for each value of {@code tag}. */
  default SortedMap<String, Score> scoreBy(String tag, Results results) {
    return ImmutableSortedMap.copyOfSorted(Maps.transformValues(results.by(tag), this::score));
  }
}
