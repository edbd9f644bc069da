package dev.execbench.error;

import org.jspecify.annotations.Nullable;

/**
 * An executor could not say what a program does: its worker died, or its queue was full. Trying
 * again may work. An attempt that keeps meeting it is unfinished.
 */
public final class ExecutorException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ExecutorException(String message) {
    super(message);
  }

  public ExecutorException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
