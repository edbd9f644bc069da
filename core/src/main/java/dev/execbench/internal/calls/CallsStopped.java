package dev.execbench.internal.calls;

/** The run makes no more model calls. The message says why. */
public final class CallsStopped extends RuntimeException {
  private static final long serialVersionUID = 1;

  CallsStopped(String why) {
    super(why, null, false, false);
  }
}
