package dev.execbench.result;

/** Why an attempt ended as it did. */
public enum Reason {
  PASSED(Outcome.PASSED),
  WRONG_ANSWER(Outcome.FAILED),
  /** Nothing in the reply could be taken for an answer. */
  NO_ANSWER(Outcome.FAILED),
  /** The token limit ended the reply before its answer did. */
  CUT_OFF(Outcome.FAILED),
  COMPILE_ERROR(Outcome.FAILED),
  RUNTIME_ERROR(Outcome.FAILED),
  TIME_LIMIT(Outcome.FAILED),
  MEMORY_LIMIT(Outcome.FAILED),
  OUTPUT_LIMIT(Outcome.FAILED),
  /** The prompt does not fit in the model's context. */
  PROMPT_TOO_LONG(Outcome.FAILED),
  /** The provider gave no reply. */
  MODEL_ERROR(Outcome.UNFINISHED),
  /** An executor or the task itself broke. */
  HARNESS_ERROR(Outcome.UNFINISHED),
  /** The run stopped first, or only gathered replies. */
  NOT_RUN(Outcome.UNFINISHED);

  private final Outcome outcome;

  Reason(Outcome outcome) {
    this.outcome = outcome;
  }

  public Outcome outcome() {
    return outcome;
  }
}
