package dev.execbench;

import dev.execbench.error.ModelException;
import dev.execbench.exec.Input;
import dev.execbench.exec.Program;
import dev.execbench.model.Message;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.model.Usage;
import dev.execbench.result.Attempt;
import dev.execbench.result.Grading;
import dev.execbench.result.Reason;
import dev.execbench.result.Results;
import dev.execbench.result.Step;
import dev.execbench.result.TaskResult;
import dev.execbench.result.Verdict;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import dev.execbench.testkit.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Small tasks and suites for testing the runner's own logic. */
final class Fixtures {
  private Fixtures() {}

  interface Body {
    Verdict attempt(AttemptContext context) throws InterruptedException;
  }

  record SimpleTask(String id, Map<String, String> tags, Body body) implements Task {
    @Override
    public Verdict attempt(AttemptContext context) throws InterruptedException {
      return body.attempt(context);
    }

    @Override
    public Optional<ModelAdapter> reference() {
      return id.equals("t1") ? Optional.empty() : Optional.of(ScriptedModel.always("right"));
    }
  }

  /** Tasks {@code t0}, {@code t1} and so on, tagged with their parity. */
  static Suite suite(int size, Body body) {
    return Suite.builder(
            "toy",
            IntStream.range(0, size)
                .mapToObj(
                    i ->
                        new SimpleTask(
                            "t" + i, Map.of("parity", i % 2 == 0 ? "even" : "odd"), body))
                .toList())
        .build();
  }

  static Suite suite(int size) {
    return suite(size, context -> judge(context, context.ask(Request.chat("Say right.")).text()));
  }

  /** Tasks that run the reply as a program of {@link EchoExecutors}, and judge its output. */
  static Suite executed(int size) {
    Body body =
        context -> {
          Program program = Program.of(context.ask(Request.chat("Say right.")).text());
          return judge(context, context.runShared("echo", program, Input.none()).stdout().text());
        };
    return suite(size, body).toBuilder().languages(Set.of("echo")).build();
  }

  /** Tasks that ask again after a wrong answer, with feedback that is never the same twice. */
  static Suite repairing(int size, int turns) {
    return suite(
        size,
        context -> {
          List<Message> talk = new ArrayList<>(List.of(Message.user("Say right.")));
          for (int turn = 1; ; turn++) {
            Reply reply = context.ask(Request.chat(talk));
            Verdict verdict = judge(context, reply.text());
            if (verdict.passed() || turn == turns) {
              return verdict;
            }
            talk.add(reply.toMessage());
            talk.add(Message.user(context.feedback("Wrong, at " + UUID.randomUUID())));
          }
        });
  }

  /** Published grading ignores case. */
  static Verdict judge(AttemptContext context, String answer) {
    boolean right =
        context.grading() == Grading.STRICT
            ? answer.equals("right")
            : answer.equalsIgnoreCase("right");
    Verdict verdict = right ? Verdict.PASSED : Verdict.wrongAnswer("said " + answer);
    context.attach("answer", answer);
    context.record(Step.builder("check").expected("right").actual(answer).verdict(verdict).build());
    return verdict;
  }

  static ScriptedModel billing(long input, long output) {
    return ScriptedModel.of(r -> Reply.builder("right").usage(Usage.of(input, output)).build());
  }

  static ScriptedModel failing(ModelException.Kind kind, String message) {
    return ScriptedModel.of(
        request -> {
          throw new ModelException(kind, message);
        });
  }

  static List<Reason> reasons(Results results) {
    return results.attempts().map(attempt -> attempt.verdict().reason()).toList();
  }

  static List<String> ids(Results results) {
    return results.tasks().stream().map(TaskResult::id).toList();
  }

  static Attempt first(Results results) {
    return results.tasks().get(0).attempts().get(0);
  }

  static void await(CountDownLatch latch) throws InterruptedException {
    if (!latch.await(30, TimeUnit.SECONDS)) {
      throw new AssertionError("Waited in vain, with " + latch.getCount() + " to go");
    }
  }

  static List<Thread> runnerThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().matches("execbench-(attempt|model)"))
        .toList();
  }
}
