package dev.execbench;

import dev.execbench.error.ModelException;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.model.Usage;
import dev.execbench.result.Outcome;
import dev.execbench.result.Results;
import dev.execbench.result.Transcript;
import dev.execbench.task.Suite;
import dev.execbench.testkit.ScriptedModel;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** A run in a JVM of its own, for the tests that kill it or starve it. */
final class ChildRun {
  static final int CONCURRENCY = 4;

  private ChildRun() {}

  /** Two-turn conversations whose replies depend only on their place. */
  static Evaluation conversations(Consumer<Request> onRequest) {
    ScriptedModel model =
        ScriptedModel.of(
            request -> {
              onRequest.accept(request);
              Thread.sleep(2);
              boolean right = Math.floorMod(key(request).hashCode(), 3) == 0;
              return Reply.builder(right ? "right" : "no " + key(request))
                  .usage(Usage.of(7, 3))
                  .build();
            });
    return Evaluation.of(Fixtures.repairing(200, 2))
        .model(model)
        .samples(5)
        .concurrency(CONCURRENCY);
  }

  static String key(Request request) {
    return request.taskId() + "/" + request.sample() + "/" + request.call();
  }

  /** Starts {@link #main} with both its streams on one pipe, after the shell's {@code setUp}. */
  static Process start(String setUp, String mode, Path directory) throws IOException {
    return new ProcessBuilder(
            "bash",
            "-c",
            setUp + "\nexec \"$@\"",
            "bash",
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=trace",
            "-cp",
            System.getProperty("java.class.path"),
            ChildRun.class.getName(),
            mode,
            directory.toString())
        .redirectErrorStream(true)
        .start();
  }

  public static void main(String[] args) throws Exception {
    Path directory = Path.of(args[1]);
    switch (args[0]) {
      case "talk" ->
          conversations(r -> System.out.println("ask " + key(r))).directory(directory).run();
      case "leak" -> leak(directory);
      default -> large();
    }
  }

  /** Fails in every way that there is, each time quoting the key. */
  private static void leak(Path directory) throws InterruptedException {
    // SLF4J can drop what one thread logs while another starts it.
    LoggerFactory.getLogger(ChildRun.class).debug("Starting");
    RuntimeException careless = new IllegalStateException("sent " + System.getenv("ACME_API_KEY"));
    ScriptedModel model =
        ScriptedModel.of(
            request ->
                switch (request.sample()) {
                  case 0 -> throw careless;
                  case 1 ->
                      throw new ModelException(
                          ModelException.Kind.PROMPT_TOO_LONG, careless.getMessage());
                  case 2 -> Reply.of("break the task");
                  default ->
                      throw new ModelException(
                          ModelException.Kind.FATAL, "Wrong key", null, careless);
                });
    Suite suite =
        Fixtures.suite(
            1,
            context -> {
              context.ask(Request.chat("?"));
              throw careless;
            });
    Evaluation evaluation =
        Evaluation.of(suite).model(model).retryDelay(Duration.ZERO).directory(directory);
    System.out.println(evaluation.samples(3).run().info().notes());
    evaluation.samples(4).run();
  }

  /** 160,000 attempts whose transcripts alone would fill the heap twice over. */
  private static void large() throws InterruptedException {
    String page = "x".repeat(3000);
    Suite suite =
        Fixtures.suite(
            16_000,
            context -> Fixtures.judge(context, context.ask(Request.chat(page + "?")).text()));
    ModelAdapter model =
        new ModelAdapter() {
          @Override
          public String id() {
            return "recorded";
          }

          @Override
          public Reply generate(Request request) {
            return Reply.builder("no " + key(request))
                .reasoning(page + key(request))
                .replayed(true)
                .build();
          }
        };
    Results results = Evaluation.of(suite).model(model).samples(10).run();
    Transcript last = results.transcript(results.tasks().get(15_999).attempts().get(9));
    System.out.println(
        results.count(Outcome.FAILED)
            + " "
            + ((Transcript.Call) last.entries().get(0)).reply().text());
  }
}
