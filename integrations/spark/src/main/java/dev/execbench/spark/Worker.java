package dev.execbench.spark;

import dev.execbench.error.InputException;
import dev.execbench.error.SetupException;
import dev.execbench.exec.Executor;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.executors.LocalExecutors;
import java.io.Serializable;
import java.util.Set;
import java.util.function.IntSupplier;
import org.apache.spark.SparkEnv;
import org.jspecify.annotations.Nullable;

/** The Spark executor that this code runs in. Only a static field outlives a Spark task. */
final class Worker {
  private static @Nullable ExecutorSet pool;

  private Worker() {}

  /** Something that the driver has a worker do. */
  interface Work<R> extends Serializable {
    R call() throws Exception;
  }

  static String name() {
    SparkEnv env = SparkEnv.get();
    return env.blockManager().blockManagerId().host() + " (executor " + env.executorId() + ")";
  }

  /** Does {@code work}, and says in its errors which worker this is. */
  static <R> R naming(Work<R> work) throws Exception {
    try {
      return work.call();
    } catch (SetupException e) {
      throw named(new SetupException("On " + name() + ": " + e.getMessage()), e);
    } catch (InputException e) {
      throw named(new InputException("On " + name() + ": " + e.getMessage()), e);
    }
  }

  /** Without the causes, which may not be serializable. */
  private static RuntimeException named(RuntimeException copy, RuntimeException original) {
    copy.setStackTrace(original.getStackTrace());
    return copy;
  }

  /** This JVM's one pool, whose sandboxes end with it. It is opened when it is first used. */
  static ExecutorSet sandboxes() {
    return new View(() -> pool().parallelism());
  }

  /** The pool as one Spark task sees it, so that each keeps only its own cores busy. */
  static ExecutorSet sandboxes(int cores) {
    return new View(() -> cores);
  }

  private static synchronized ExecutorSet pool() {
    if (pool == null) {
      int cores = SparkEnv.get().conf().getInt("spark.executor.cores", 0);
      pool =
          cores > 0 && System.getenv().getOrDefault("EXECBENCH_EXECUTOR", "").isBlank()
              ? LocalExecutors.builder().workers(cores).build()
              : ExecutorSet.discover();
    }
    return pool;
  }

  private record View(IntSupplier cores) implements ExecutorSet {
    @Override
    public Executor get(String language) {
      return pool().get(language);
    }

    @Override
    public Set<String> languages() {
      return pool().languages();
    }

    @Override
    public int parallelism() {
      return cores.getAsInt();
    }

    @Override
    public void close() {}
  }
}
