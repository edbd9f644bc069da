package dev.execbench.suites.internal.predict;

import dev.execbench.exec.Limits;
import dev.execbench.exec.Status;
import dev.execbench.result.Grading;
import dev.execbench.result.Reason;
import dev.execbench.result.Step;
import dev.execbench.suites.internal.Check;
import dev.execbench.suites.internal.python.Calls;
import dev.execbench.task.AttemptContext;
import dev.execbench.value.Value;
import java.util.Optional;

/** Judges predictions. A literal has the same verdict under both gradings, so it takes one path. */
final class Grader {
  private static final Check WRONG_OUTPUT =
      Check.failed(Reason.WRONG_ANSWER, "The call returns another value.");
  private static final Check WRONG_INPUT =
      Check.failed(Reason.WRONG_ANSWER, "With those arguments the result is another.");

  private final Problem problem;
  private final Calls calls;
  private final boolean published;

  Grader(AttemptContext context, Problem problem, Limits limits) {
    this.problem = problem;
    this.calls = new Calls(context, limits);
    this.published = context.grading() == Grading.PUBLISHED;
  }

  Check output(String answer) throws InterruptedException {
    Check check;
    Optional<Value> literal = Value.parse(answer);
    if (published && answer.contains(problem.call())) {
      check = Check.failed(Reason.WRONG_ANSWER, "The answer must state a value, not the call.");
    } else if (literal.isPresent()) {
      check = compare(literal.get(), WRONG_OUTPUT);
    } else if (published) {
      // An exception's message could hold the value that the assertion starts with.
      check = asPublished(answer).telling(WRONG_OUTPUT.feedback());
    } else {
      Calls.Result stated = calls.stateValue(answer);
      check =
          stated instanceof Calls.Returned returned
              ? compare(returned.value(), WRONG_OUTPUT)
              : failure(stated);
    }
    return check.compared(problem.output(), answer);
  }

  Check input(String answer) throws InterruptedException {
    Optional<Value> arguments = literalArguments(problem.function(), answer);
    if (published && arguments.isEmpty()) {
      return answer.contains(problem.function() + "(")
          ? asPublished(answer)
          : Check.failed(Reason.WRONG_ANSWER, "The answer must call " + problem.function() + ".");
    }
    Calls.Result result =
        arguments.isPresent()
            ? calls.call(problem.code(), problem.function(), arguments.get())
            : calls.callScreened(problem.code(), problem.function(), answer);
    if (!(result instanceof Calls.Returned returned)) {
      return failure(result);
    }
    Check check = compare(returned.value(), WRONG_INPUT).ran(Status.OK);
    if (check.verdict().passed()) {
      return check.compared(problem.output(), problem.output());
    }
    String actual = Step.clip(returned.value().toString());
    return published && actual.contains("handle(")
        ? asPublished(answer)
        : check.compared(problem.output(), actual).telling("That call returns " + actual);
  }

  /** The arguments as a list. Any text that is more than one call leaves that list unbalanced. */
  private static Optional<Value> literalArguments(String function, String answer) {
    return answer.startsWith(function)
            && answer.startsWith("(", function.length())
            && answer.endsWith(")")
        ? Value.parse("[" + answer.substring(function.length() + 1, answer.length() - 1) + "]")
        : Optional.empty();
  }

  private Check asPublished(String answer) throws InterruptedException {
    String script = problem.code() + "\nassert " + problem.output() + " == " + answer;
    Calls.Result result = calls.runWhole(script);
    return result instanceof Calls.Returned ? Check.PASSED.ran(Status.OK) : failure(result);
  }

  private Check compare(Value actual, Check wrong) {
    return problem.expected().pythonEquals(actual) ? Check.PASSED : wrong;
  }

  private static Check failure(Calls.Result result) {
    return result instanceof Calls.Raised raised
        ? raised.toCheck()
        : ((Calls.Failed) result).check();
  }
}
