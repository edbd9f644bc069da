package dev.execbench.executors.judge;

import dev.execbench.exec.Prepared;
import dev.execbench.value.Bytes;
import java.util.Optional;

/** Decides whether a program's output answers a test. Thread-safe. */
@FunctionalInterface
public interface Checker {
  /** Why {@code actual} is wrong, or empty if it is right. */
  Optional<String> mismatch(Bytes input, Bytes expected, Bytes actual) throws InterruptedException;

  /** The same bytes. */
  static Checker exact() {
    return (input, expected, actual) -> TextCheckers.exact(expected, actual);
  }

  /** The same lines, but for their line ends, blanks after them, and empty lines at the end. */
  static Checker lines() {
    return (input, expected, actual) -> TextCheckers.lines(expected, actual);
  }

  /** The same tokens, whatever white space lies between them. */
  static Checker tokens() {
    return (input, expected, actual) -> TextCheckers.tokens(expected, actual, String::equals);
  }

  /**
   * As {@link #tokens()}, but decimal numbers may differ by {@code tolerance}, absolutely or
   * relative to the expected one. Two integers must be equal, and NaN equals nothing.
   */
  static Checker tolerance(double tolerance) {
    Tolerance within = new Tolerance(tolerance);
    return (input, expected, actual) -> TextCheckers.tokens(expected, actual, within);
  }

  /**
   * ExecEval's comparison, behind CodeScope's and xCodeEval's published scores: tokens, with all
   * numbers within 1e-12, and yes, no, true and false in any case. It keeps ExecEval's faults: NaN
   * equals every number, {@code 007} equals {@code 7}, and digits past the 38th or so are ignored.
   */
  static Checker execEval() {
    return (input, expected, actual) -> ExecEvalComparison.mismatch(expected, actual);
  }

  /**
   * Asks {@code checker}, a program of the user's, which the caller closes. As with testlib, it
   * finds {@code input.txt}, {@code output.txt} and {@code answer.txt} in its working directory.
   *
   * <p>It accepts by exiting with 0. It rejects by exiting with another code, having begun its
   * output or its errors with the word {@code wrong}. Anything else is a fault of the checker's and
   * no verdict: {@link dev.execbench.error.ExecutorException}.
   */
  static Checker program(Prepared checker) {
    return new ProgramChecker(checker);
  }
}
