package dev.execbench;

import dev.execbench.internal.journal.StoredRun;
import dev.execbench.result.Results;
import dev.execbench.result.RunInfo;
import dev.execbench.task.SuiteOptions;
import java.nio.file.Path;

/**
 * Reads a stored run, whether it is whole, was stopped, or is still going. Each method throws an
 * {@link dev.execbench.error.InputException} if the directory holds no run that it can read.
 * Thread-safe.
 */
public final class RunDirectory {
  private RunDirectory() {}

  /** The run's results. Attempts that it has not reached are unfinished. */
  public static Results open(Path directory) {
    return StoredRun.read(directory).results();
  }

  /** What made the run. Reads its manifest alone. */
  public static RunInfo info(Path directory) {
    return StoredRun.manifest(directory).info();
  }

  /** The options that make the run's suite again. */
  public static SuiteOptions suiteOptions(Path directory) {
    return StoredRun.manifest(directory).suiteOptions();
  }
}
