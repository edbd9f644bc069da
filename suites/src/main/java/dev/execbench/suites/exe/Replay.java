package dev.execbench.suites.exe;

import dev.execbench.exec.Execution;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.exec.Input;
import dev.execbench.exec.Program;
import dev.execbench.exec.Status;
import dev.execbench.result.Step;
import dev.execbench.result.Verdict;
import dev.execbench.suites.internal.Resources;
import dev.execbench.suites.internal.mining.Case;
import dev.execbench.suites.internal.mining.jvm.JavaCalls;
import dev.execbench.suites.internal.python.Calls;
import dev.execbench.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;

/** Makes a task's own call. A stated output equals itself, so only this can show it to be wrong. */
final class Replay {
  /** The codec stands in place of its import, so that it is compiled once and not for each task. */
  private static final Program PYTHON =
      Program.of(
          Resources.text(Replay.class, "replay.py")
              .replaceFirst(
                  "from codec .*",
                  Matcher.quoteReplacement(Resources.text(Calls.class, "codec.py"))));

  private Replay() {}

  static Optional<String> flaw(Item item, ExecutorSet executors) throws InterruptedException {
    String code = item.problem().code();
    Program program = item.isJava() ? JavaCalls.program(code, item.call()) : PYTHON;
    Input job = Input.of(Value.tuple(List.of(Value.of(code), Value.of(item.call()))).toString());
    Execution execution =
        executors.get(item.language()).run(program, job.withLimits(item.limits()));
    if (execution.status() != Status.OK) {
      return Optional.of("its own call does not end well: " + Verdict.failed(execution).reason());
    }
    String text = item.isJava() ? JavaCalls.result(execution) : execution.stdout().text();
    Optional<Value> value = Value.decode(text);
    String actual =
        value
            .filter(each -> each.kind() == Value.Kind.RAISED)
            .map(raised -> Case.RAISES + raised.items().get(0).text())
            .orElse(text);
    boolean right =
        item.raises().isEmpty()
            ? value.filter(item.problem().expected()::pythonEquals).isPresent()
            : actual.equals(item.result());
    return right
        ? Optional.empty()
        : Optional.of(Step.clip("it expects " + item.result() + ", but its call gives " + actual));
  }
}
