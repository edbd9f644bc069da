package dev.execbench.result;

import com.google.auto.value.AutoValue;
import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;

/** All the attempts at one task: the unit of sampling behind every interval. Immutable. */
@AutoValue
public abstract class TaskResult {
  TaskResult() {}

  public static TaskResult of(
      String id, String fingerprint, Map<String, String> tags, List<Attempt> attempts) {
    return new AutoValue_TaskResult(
        id, fingerprint, ImmutableSortedMap.copyOf(tags), List.copyOf(attempts));
  }

  public abstract String id();

  /** Changes when the task does; empty if the task has none. */
  public abstract String fingerprint();

  public abstract Map<String, String> tags();

  /** One for each sample that was asked for, in order, unfinished ones included. */
  public abstract List<Attempt> attempts();

  public final int count(Outcome outcome) {
    return (int) attempts().stream().filter(a -> a.verdict().outcome() == outcome).count();
  }
}
