package dev.execbench.junit;

import dev.execbench.Evaluation;
import dev.execbench.error.ModelException;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Request;
import dev.execbench.result.Results;
import dev.execbench.result.Step;
import dev.execbench.result.Verdict;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import dev.execbench.testkit.ScriptedModel;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A task that asks for a number times {@code factor}, with models that know some of the answers.
 */
record Doubling(int number, int factor) implements Task {
  static Suite suite(int tasks) {
    return suite(IntStream.range(0, tasks), number -> false);
  }

  static Suite suite(IntStream numbers, IntPredicate changed) {
    return Suite.builder(
            "doubling", numbers.mapToObj(n -> new Doubling(n, changed.test(n) ? 3 : 2)).toList())
        .build();
  }

  static ScriptedModel model(IntPredicate knows) {
    return ScriptedModel.answering(
        request -> {
          int number = Integer.parseInt(request.text());
          return knows.test(number) ? "" + 2 * number : "no idea";
        });
  }

  /** Right on every task but t1, where the provider fails. */
  static Results incomplete() {
    return run(
        suite(20),
        ScriptedModel.answering(
            request -> {
              if (request.taskId().equals("t1")) {
                throw new ModelException(ModelException.Kind.TRANSIENT, "HTTP 503");
              }
              return "" + 2 * Integer.parseInt(request.text());
            }));
  }

  static Results run(int tasks, IntPredicate knows) {
    return run(suite(tasks), model(knows));
  }

  static Results run(Suite suite, ModelAdapter model) {
    try {
      return Evaluation.of(suite).model(model).retries(0).run();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String id() {
    return "t" + number;
  }

  @Override
  public Map<String, String> tags() {
    return Map.of("parity", number % 2 == 0 ? "even" : "odd");
  }

  @Override
  public String fingerprint() {
    return "x" + factor;
  }

  @Override
  public Verdict attempt(AttemptContext context) throws InterruptedException {
    String actual = context.ask(Request.chat("" + number)).text();
    String expected = "" + factor * number;
    Verdict verdict = actual.equals(expected) ? Verdict.PASSED : Verdict.wrongAnswer("");
    context.record(
        Step.builder("check").expected(expected).actual(actual).verdict(verdict).build());
    return verdict;
  }
}
