package dev.execbench.perf.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.auto.service.AutoService;
import com.google.common.io.Resources;
import com.google.common.math.Quantiles;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.perf.Benchmark;
import dev.execbench.perf.Targets;
import dev.execbench.result.Attempt;
import dev.execbench.result.Results;
import dev.execbench.result.RunInfo;
import dev.execbench.result.Step;
import dev.execbench.result.TaskResult;
import dev.execbench.result.Transcript;
import dev.execbench.result.Verdict;
import dev.execbench.scoring.PassAtK;
import dev.execbench.scoring.report.HtmlReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Writes reports of 8,000 and 80,000 attempts, each with a 1 KB prompt and its own 2 KB reply, and
 * loads each in a fresh browser. "Usable" is from the start of navigation until the whole file is
 * loaded, the charts are drawn, and a search for the last task has opened to its reply.
 */
@AutoService(Benchmark.class)
public final class ReportBenchmark implements Benchmark {
  private static final int SAMPLES = 10;
  private static final int LOADS = 3;

  @Override
  public String name() {
    return "report";
  }

  @Override
  public void run(List<String> arguments, Targets targets) throws Exception {
    targets.atMost("8,000 attempts: seconds until usable", measure(800, targets), 2);
    targets.note("80,000 attempts: until usable", measure(8000, targets), "s");
  }

  private static double measure(int tasks, Targets targets)
      throws IOException, InterruptedException {
    String script =
        Resources.toString(Resources.getResource(ReportBenchmark.class, "use.js"), UTF_8);
    Path page = Files.createTempFile("report", ".html");
    try {
      Results results = results(tasks);
      long start = System.nanoTime();
      HtmlReport.of(results, List.of(PassAtK.of(1), PassAtK.of(5))).writeTo(page);
      String size = tasks * SAMPLES / 1000 + ",000 attempts: ";
      targets.note(
          size + "making up the texts and writing", (System.nanoTime() - start) / 1e9, "s");
      targets.note(size + "file", Files.size(page) / 1e6, "MB");
      List<Double> seconds = new ArrayList<>();
      for (int i = 0; i < LOADS; i++) {
        try (Chromium chromium = new Chromium()) {
          JsonNode millis =
              chromium.evaluate(page, script + "return use('task-" + (tasks - 1) + "');");
          seconds.add(millis.doubleValue() / 1000);
        }
      }
      return Quantiles.median().compute(seconds);
    } finally {
      Files.delete(page);
    }
  }

  private static Results results(int count) {
    Random random = new Random(1);
    List<TaskResult> tasks = new ArrayList<>();
    for (int t = 0; t < count; t++) {
      List<Attempt> attempts = new ArrayList<>();
      for (int s = 0; s < SAMPLES; s++) {
        Verdict verdict = random.nextBoolean() ? Verdict.PASSED : Verdict.wrongAnswer("");
        Step step = Step.builder("check").expected(words(t, 30)).actual(words(s, 30)).build();
        attempts.add(Attempt.builder("task-" + t, s, verdict).steps(List.of(step)).build());
      }
      tasks.add(TaskResult.of("task-" + t, "", Map.of("group", "g" + t % 8), attempts));
    }
    return Results.of(
        RunInfo.builder("made-up", "model").build(), tasks, ReportBenchmark::transcript, null);
  }

  private static Transcript transcript(Attempt attempt) {
    long seed = attempt.taskId().hashCode() * 100L;
    Reply reply = Reply.of(words(seed + 1 + attempt.sample(), 2000));
    return new Transcript(List.of(new Transcript.Call(0, Request.chat(words(seed, 1000)), reply)));
  }

  /** Random words out of 2,000, so that the texts do not compress away. */
  private static String words(long seed, int length) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(Integer.toString(random.nextInt(2000) * 7919, 36)).append(' ');
    }
    return text.toString();
  }
}
