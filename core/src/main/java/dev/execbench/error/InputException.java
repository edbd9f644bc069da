package dev.execbench.error;

import org.jspecify.annotations.Nullable;

/** A file or an option cannot be used. It stops a run; the message says where and why. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
