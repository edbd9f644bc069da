package dev.execbench.suites.internal;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Status;
import dev.execbench.model.Reply;
import dev.execbench.result.Reason;
import dev.execbench.result.Step;
import dev.execbench.result.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The judgement on one reply.
 *
 * @param feedback what the model may be told of a failure: never a hidden test or expected value
 * @param status how the model's code ended, if any ran
 */
public record Check(
    Verdict verdict,
    String feedback,
    @Nullable Status status,
    @Nullable String expected,
    @Nullable String actual) {
  /** A pass for which no code ran. */
  public static final Check PASSED = new Check(Verdict.PASSED, "", null, null, null);

  private static final Check NO_ANSWER =
      failed(Reason.NO_ANSWER, "No answer was found in the reply.");
  private static final Check CUT_OFF =
      failed(Reason.CUT_OFF, "The token limit ended the reply before its answer did.");

  /** A failure whose detail the model may see. */
  public static Check failed(Reason reason, String detail) {
    return new Check(Verdict.of(reason, detail), detail, null, null, null);
  }

  /** The failure of a program that did not end well. Its own output is not passed on. */
  public static Check failed(Execution execution) {
    String feedback =
        switch (execution.status()) {
          case COMPILE_ERROR -> "The code does not compile.";
          case TIME_LIMIT -> "The code ran out of time.";
          case MEMORY_LIMIT -> "The code ran out of memory.";
          case OUTPUT_LIMIT -> "The code wrote too much output.";
          case RUNTIME_ERROR, OK -> "The code crashed or exited early.";
        };
    if (execution.status() == Status.OK) {
      return failed(Reason.RUNTIME_ERROR, feedback).ran(Status.RUNTIME_ERROR);
    }
    return new Check(Verdict.failed(execution), feedback, execution.status(), null, null);
  }

  /** The failure of a reply in which no answer was found. */
  public static Check unanswered(Reply reply) {
    return reply.finish() == Reply.Finish.LENGTH ? CUT_OFF : NO_ANSWER;
  }

  public Check ran(Status how) {
    return new Check(verdict, feedback, how, expected, actual);
  }

  public Check compared(String wanted, String got) {
    return new Check(verdict, feedback, status, wanted, got);
  }

  /** The same judgement, saying what was wanted even if nothing came to compare with it. */
  public Check expecting(String wanted) {
    return new Check(verdict, feedback, status, wanted, actual);
  }

  /** The same failure, of which the model is told only {@code text}. */
  public Check telling(String text) {
    return new Check(verdict, text, status, expected, actual);
  }

  Step toStep(String kind) {
    Step.Builder step = Step.builder(kind).verdict(verdict);
    if (status != null) {
      step.status(status);
    }
    if (expected != null) {
      step.expected(Step.clip(expected));
    }
    if (actual != null) {
      step.actual(Step.clip(actual));
    }
    return step.build();
  }
}
