package dev.execbench.result;

import com.google.auto.value.AutoValue;
import dev.execbench.model.Request;
import java.util.List;

/** What a run would ask, found without a model or a sandbox. Immutable. */
@AutoValue
public abstract class DryRun {
  DryRun() {}

  public static DryRun of(int tasks, int attempts, List<Request> requests) {
    return new AutoValue_DryRun(tasks, attempts, List.copyOf(requests));
  }

  public abstract int tasks();

  /** Also the number of requests, where each task asks once. */
  public abstract int attempts();

  /**
   * Each task's first request, as it would be sent. A task that runs code before it asks has none.
   */
  public abstract List<Request> requests();
}
