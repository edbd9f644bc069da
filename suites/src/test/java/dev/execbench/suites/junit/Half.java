package dev.execbench.suites.junit;

/** A class of the user's that an answer replaces. */
final class Half {
  private Half() {}

  static int of(int x) {
    return x / 2;
  }
}
