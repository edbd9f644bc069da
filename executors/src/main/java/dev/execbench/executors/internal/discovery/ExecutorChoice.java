package dev.execbench.executors.internal.discovery;

import com.google.auto.service.AutoService;
import com.google.common.base.Ascii;
import dev.execbench.error.InputException;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.executors.Isolation;
import dev.execbench.executors.LocalExecutors;
import dev.execbench.executors.remote.RemoteExecutors;

/** Gives {@link ExecutorSet#discover()} the executors that {@code EXECBENCH_EXECUTOR} names. */
@AutoService(ExecutorSet.Provider.class)
public final class ExecutorChoice implements ExecutorSet.Provider {
  @Override
  public ExecutorSet create() {
    return create(System.getenv().getOrDefault("EXECBENCH_EXECUTOR", ""));
  }

  public static ExecutorSet create(String choice) {
    if (choice.contains("://")) {
      return RemoteExecutors.builder(choice).build();
    }
    LocalExecutors.Builder local = LocalExecutors.builder();
    return switch (Ascii.toLowerCase(choice.strip())) {
      case "", "local" -> local.build();
      case "bubblewrap" -> local.isolation(Isolation.BUBBLEWRAP).build();
      case "landlock" -> local.isolation(Isolation.LANDLOCK).build();
      case "unisolated" -> local.isolation(Isolation.NONE).build();
      default ->
          throw new InputException(
              "EXECBENCH_EXECUTOR must be local, bubblewrap, landlock, unisolated, or a server's"
                  + " address such as http://localhost:8080");
    };
  }
}
