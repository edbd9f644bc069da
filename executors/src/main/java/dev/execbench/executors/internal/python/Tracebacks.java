package dev.execbench.executors.internal.python;

import com.google.common.base.Ascii;
import java.util.Optional;

/** Reads what Python prints for an uncaught exception. */
final class Tracebacks {
  private Tracebacks() {}

  /** The line that names the last exception, such as {@code ValueError: no}. */
  static Optional<String> exception(String stderr) {
    int frame = stderr.lastIndexOf("  File \"");
    if (frame < 0) {
      return Optional.empty();
    }
    return stderr
        .substring(frame)
        .lines()
        .filter(line -> !line.isEmpty() && !line.startsWith(" "))
        .findFirst()
        .map(line -> Ascii.truncate(line, 300, "..."));
  }

  /** Whether it is {@code MemoryError}, or a library's subclass of that name. */
  static boolean outOfMemory(String exception) {
    int colon = exception.indexOf(':');
    return (colon < 0 ? exception : exception.substring(0, colon)).endsWith("MemoryError");
  }
}
