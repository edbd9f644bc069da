package dev.execbench.junit;

import dev.execbench.exec.ExecutorSet;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;

/** The executors of a whole test run, which JUnit closes at its end. */
// Before 5.13, which a framework's BOM may choose, JUnit closes only a CloseableResource.
@SuppressWarnings("deprecation")
final class SharedExecutors implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private static final Namespace NAMESPACE = Namespace.create(SharedExecutors.class);

  private final ExecutorSet executors = ExecutorSet.discover();

  private SharedExecutors() {}

  static ExecutorSet of(ExtensionContext context) {
    return context
        .getRoot()
        .getStore(NAMESPACE)
        .getOrComputeIfAbsent("executors", key -> new SharedExecutors(), SharedExecutors.class)
        .executors;
  }

  /** JUnit refuses a parameter that two extensions offer, so the first to ask supplies it. */
  static boolean isSuppliedBy(Object extension, ExtensionContext context) {
    return extension.equals(
        context.getStore(NAMESPACE).getOrComputeIfAbsent("supplier", key -> extension));
  }

  @Override
  public void close() {
    executors.close();
  }
}
