package dev.execbench.perf.models;

import com.google.auto.service.AutoService;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.execbench.Evaluation;
import dev.execbench.adapters.ModelOptions;
import dev.execbench.adapters.Models;
import dev.execbench.exec.Input;
import dev.execbench.exec.Program;
import dev.execbench.model.Request;
import dev.execbench.perf.Benchmark;
import dev.execbench.perf.Targets;
import dev.execbench.result.Outcome;
import dev.execbench.result.Results;
import dev.execbench.result.Verdict;
import dev.execbench.task.AttemptContext;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * 8,000 requests, 64 at a time, to a server that takes 200 ms for each. The run is timed whole: it
 * starts its sandboxes, syncs every reply to a run directory, and runs each task's answer as a
 * program, which its ten samples share.
 *
 * <p>With the argument {@code distinct} all 8,000 programs differ. That has no target, since it
 * shows whether this host's cores can run 320 programs a second.
 */
@AutoService(Benchmark.class)
public final class ModelsBenchmark implements Benchmark {
  private static final int TASKS = 800;
  private static final int SAMPLES = 10;
  private static final int CONCURRENCY = 64;
  private static final Duration DELAY = Duration.ofMillis(200);

  private record PrintTask(int number) implements Task {
    @Override
    public String id() {
      return "print-" + number;
    }

    @Override
    public Verdict attempt(AttemptContext context) throws InterruptedException {
      String code = context.ask(Request.chat(id() + ": print 42, in Python. ".repeat(40))).text();
      String output = context.runShared("python", Program.of(code), Input.none()).stdout().text();
      return output.equals("42\n") ? Verdict.PASSED : Verdict.wrongAnswer(output);
    }
  }

  @Override
  public String name() {
    return "models";
  }

  @Override
  public void run(List<String> arguments, Targets targets) throws Exception {
    int requests = TASKS * SAMPLES;
    boolean distinct = arguments.contains("distinct");
    Suite suite =
        Suite.builder("print", IntStream.range(0, TASKS).mapToObj(PrintTask::new).toList())
            .languages(Set.of("python"))
            .build();
    Path directory = Files.createTempDirectory("execbench-perf");
    try (SlowServer server = new SlowServer(DELAY, distinct)) {
      long start = System.nanoTime();
      ModelOptions options =
          ModelOptions.builder().baseUrl(server.baseUrl()).apiKey("none").build();
      Results results =
          Evaluation.of(suite)
              .model(Models.of("openai:slow", options))
              .samples(SAMPLES)
              .concurrency(CONCURRENCY)
              .directory(directory)
              .run();
      double seconds = (System.nanoTime() - start) / 1e9;
      double ideal = (double) requests / CONCURRENCY * DELAY.toMillis() / 1e3;

      targets.note("ideal time", ideal, "s");
      targets.note("time", seconds, "s");
      targets.atLeast("attempts that passed", results.count(Outcome.PASSED), requests);
      targets.atMost("requests", server.requests(), requests);
      targets.atMost("most requests at once", server.mostInFlight(), CONCURRENCY);
      if (distinct) {
        targets.note("time over the ideal", seconds / ideal, "times");
      } else {
        targets.atMost("time over the ideal", seconds / ideal, 1.15);
      }
    } finally {
      MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
