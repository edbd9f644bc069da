package dev.execbench.error;

import org.jspecify.annotations.Nullable;

/**
 * This host lacks something that the work needs: a sandbox, a toolchain, a data set, disk space. It
 * stops a run, since trying again would not help; the message names the fix.
 */
public final class SetupException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SetupException(String message) {
    super(message);
  }

  public SetupException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
