package dev.execbench.exec;

import dev.execbench.error.SetupException;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * Executors for several languages that share one pool of workers. Thread-safe, and meant to be kept
 * for as long as there is work: closing it ends every process that it started.
 */
public interface ExecutorSet extends AutoCloseable {
  /** The executors that {@code EXECBENCH_EXECUTOR} chooses; local sandboxes where it is unset. */
  static ExecutorSet discover() {
    return ServiceLoader.load(Provider.class)
        .findFirst()
        .orElseThrow(
            () ->
                new SetupException(
                    "No executors are on the class path. Add the dependency"
                        + " dev.execbench:execbench-executors, or pass your own ExecutorSet."))
        .create();
  }

  /**
   * The executor for {@code language}, by its name or an alias, in any case.
   *
   * @throws dev.execbench.error.InputException if the language is unknown
   */
  Executor get(String language);

  /** The name of every language that {@link #get} knows, installed or not. */
  Set<String> languages();

  /** How many programs run at once. */
  int parallelism();

  @Override
  void close();

  /** The service behind {@link #discover}. */
  interface Provider {
    ExecutorSet create();
  }
}
