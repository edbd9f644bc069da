package dev.execbench.spark;

import dev.execbench.Evaluation;
import dev.execbench.error.SetupException;
import dev.execbench.result.Verdict;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import dev.execbench.testkit.ScriptedModel;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** A question that fails its Spark task once, after half the replies are bought. */
record Flaky(String id, int half) implements Task {
  static final AtomicBoolean FAILED = new AtomicBoolean();

  static Evaluation evaluation(int tasks) {
    return Evaluation.of(
            Suite.builder(
                    "flaky",
                    IntStream.range(0, tasks).mapToObj(i -> new Flaky("q" + i, tasks / 2)).toList())
                .build())
        .model(ScriptedModel.of(Fixtures::paid));
  }

  @Override
  public Verdict attempt(AttemptContext context) throws InterruptedException {
    Verdict verdict = new Fixtures.Question(id).attempt(context);
    if (Fixtures.BOUGHT.size() >= half && !FAILED.getAndSet(true)) {
      // Long enough for this part's other calls to end, since one in flight may be bought twice.
      Thread.sleep(1000);
      throw new SetupException("The disk is full");
    }
    return verdict;
  }
}
