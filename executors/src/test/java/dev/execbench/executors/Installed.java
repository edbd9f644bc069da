package dev.execbench.executors;

import dev.execbench.error.SetupException;
import dev.execbench.exec.Executor;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.testing.Needs;

/** A missing toolchain fails a test in CI, and skips it elsewhere. A broken one always fails. */
public final class Installed {
  private Installed() {}

  public static Executor need(ExecutorSet executors, String language) throws InterruptedException {
    Executor executor = executors.get(language);
    try {
      executor.toolchain();
    } catch (SetupException e) {
      Needs.that(!e.toString().contains("was not found"), "the toolchain for " + language);
      throw e;
    }
    return executor;
  }
}
