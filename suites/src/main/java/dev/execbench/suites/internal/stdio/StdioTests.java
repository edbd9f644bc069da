package dev.execbench.suites.internal.stdio;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Input;
import dev.execbench.exec.Limits;
import dev.execbench.exec.Prepared;
import dev.execbench.exec.Program;
import dev.execbench.exec.Status;
import dev.execbench.result.Reason;
import dev.execbench.result.Step;
import dev.execbench.suites.internal.Check;
import dev.execbench.task.AttemptContext;
import java.util.List;
import java.util.Optional;

/** Compiles a program once, and runs it on each case until one fails. */
public record StdioTests(
    String language, List<Case> cases, OutputComparison comparison, Limits limits) {

  /**
   * One input.
   *
   * @param outputs any of which is right
   * @param shown whether feedback may show it
   */
  public record Case(String input, List<String> outputs, boolean shown) {}

  Check run(AttemptContext context, String source) throws InterruptedException {
    try (Prepared program = context.executor(language).prepare(Program.of(source))) {
      Optional<Execution> compileError = program.compileError();
      if (compileError.isPresent()) {
        return failed(context, compileError.get(), true);
      }
      for (int i = 0; i < cases.size(); i++) {
        Case test = cases.get(i);
        Execution execution = program.run(Input.of(test.input()).withLimits(limits));
        Check check =
            execution.status() == Status.OK
                ? compare(test, execution.stdout().text(), i + 1)
                : failed(context, execution, test.shown());
        if (!check.verdict().passed()) {
          String input = test.shown() ? "\nThe input was:\n" + Step.clip(test.input()) : "";
          return check.telling(check.feedback() + input);
        }
      }
      return Check.PASSED.ran(Status.OK);
    }
  }

  private Check compare(Case test, String printed, int number) {
    if (test.outputs().stream().anyMatch(output -> comparison.matches(output, printed))) {
      return Check.PASSED;
    }
    String expected = Step.clip(test.outputs().get(0));
    String actual = Step.clip(printed);
    String detail = "The output is wrong in test " + number + " of " + cases.size() + ".";
    String more = test.shown() ? "\nExpected:\n" + expected + "\nPrinted:\n" + actual : "";
    return Check.failed(Reason.WRONG_ANSWER, detail)
        .ran(Status.OK)
        .compared(expected, actual)
        .telling(detail + more);
  }

  /** A program can copy a hidden input to its standard error, so that is shown only with it. */
  private static Check failed(AttemptContext context, Execution execution, boolean shown) {
    Check check = Check.failed(execution);
    String stderr = Step.clip(execution.stderr().text());
    context.attach("stderr", stderr);
    return shown || execution.status() == Status.COMPILE_ERROR
        ? check.telling(check.feedback() + "\n" + stderr)
        : check;
  }
}
