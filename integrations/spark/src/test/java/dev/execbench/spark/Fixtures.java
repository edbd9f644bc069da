package dev.execbench.spark;

import dev.execbench.Evaluation;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.model.Usage;
import dev.execbench.result.Results;
import dev.execbench.result.Step;
import dev.execbench.result.Verdict;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import dev.execbench.testkit.ScriptedModel;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;

/** Spark in this JVM, so that a recipe and its test can share static fields. */
final class Fixtures {
  static final SparkSession SPARK =
      SparkSession.builder()
          .master("local[4,3]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.ui.enabled", false)
          .config("spark.sql.shuffle.partitions", 2)
          .config("spark.sql.warehouse.dir", "target/warehouse")
          .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
          .config("spark.hadoop.fs.store.impl", ObjectStore.class.getName())
          .getOrCreate();
  static final SparkRunner RUNNER = SparkRunner.of(SPARK);

  /** The task and sample of each call that {@link #paid} has answered. */
  static final Queue<String> BOUGHT = new ConcurrentLinkedQueue<>();

  private Fixtures() {}

  /** Passes the reply "yes". */
  record Question(String id) implements Task {
    @Override
    public Verdict attempt(AttemptContext context) throws InterruptedException {
      String reply = context.ask(Request.chat("Is " + id + " a task?")).text();
      Verdict verdict = reply.equals("yes") ? Verdict.PASSED : Verdict.wrongAnswer("not yes");
      context.record(
          Step.builder("check")
              .actual(reply)
              .measurements(Map.of("length", (double) reply.length()))
              .verdict(verdict)
              .build());
      return verdict;
    }

    @Override
    public Map<String, String> tags() {
      return Map.of("name", id);
    }
  }

  static Evaluation questions(int count) {
    return Evaluation.of(
        Suite.builder(
                "questions",
                IntStream.range(0, count).mapToObj(i -> new Question("q" + i)).toList())
            .build());
  }

  /** Says yes in even samples, for 10 tokens. */
  static Reply paid(Request request) {
    BOUGHT.add(request.taskId() + "#" + request.sample());
    return Reply.builder(request.sample() % 2 == 0 ? "yes" : "no").usage(Usage.of(7, 3)).build();
  }

  static Evaluation live(int tasks) {
    return questions(tasks).model(ScriptedModel.of(Fixtures::paid));
  }

  static List<String> verdicts(Results results) {
    return results.attempts().map(a -> a.taskId() + "#" + a.sample() + " " + a.verdict()).toList();
  }
}
