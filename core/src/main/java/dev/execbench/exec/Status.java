package dev.execbench.exec;

/** How a program ended. Each of these is the program's own doing. */
public enum Status {
  /** It exited with 0, within its limits. */
  OK,
  COMPILE_ERROR,
  /** It exited with another code, died of a signal, or started too many processes. */
  RUNTIME_ERROR,
  TIME_LIMIT,
  MEMORY_LIMIT,
  /** It wrote too much, to its streams or to disk. */
  OUTPUT_LIMIT
}
