package dev.execbench.perf.spark;

import static com.google.common.base.Preconditions.checkState;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.auto.service.AutoService;
import com.google.common.io.MoreFiles;
import dev.execbench.RunDirectory;
import dev.execbench.perf.Benchmark;
import dev.execbench.perf.Targets;
import dev.execbench.result.Reason;
import dev.execbench.result.Results;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Grades distinct input predictions with {@code ./execbench grade}, and with {@code spark-submit}
 * on a cluster of the same cores. Both are timed whole, and store their run. The argument is the
 * number of checks.
 */
@AutoService(Benchmark.class)
public final class SparkBenchmark implements Benchmark {
  private static final int TASKS = 1000;
  private static final String SUBMIT =
      """
      start=$(date +%s%N)
      spark-submit --driver-memory 1g --conf spark.log.level=WARN \
        --class dev.execbench.examples.spark.GradeAnswers --jars "$1"/integrations/spark/target/*-bundle.jar \
        "$1/examples/spark/target/spark-examples.jar" cruxeval-input answers.jsonl spark "$PWD/tasks.jsonl" &&
        echo $(($(date +%s%N) - start)) >nanos
      """;

  @Override
  public String name() {
    return "spark";
  }

  @Override
  public void run(List<String> arguments, Targets targets) throws Exception {
    int samples = (arguments.isEmpty() ? 500_000 : Integer.parseInt(arguments.get(0))) / TASKS;
    String root = System.getProperty("execbench.checkout", ".");
    Path folder = Files.createTempDirectory("execbench-perf");
    try {
      write(folder, samples);
      run(folder, root + "/execbench", "--version"); // Builds the launcher's copy, if it is stale.
      long start = System.nanoTime();
      run(
          folder,
          root + "/execbench",
          "grade",
          "cruxeval-input",
          "--data",
          "tasks.jsonl",
          "--answers",
          "answers.jsonl",
          "--out",
          "alone");
      double alone = (System.nanoTime() - start) / 1e9;
      run(folder, root + "/scripts/spark-cluster", "sh", "-c", SUBMIT, "sh", root);
      double spark = Long.parseLong(Files.readString(folder.resolve("nanos")).strip()) / 1e9;

      List<Reason> verdicts = verdicts(folder.resolve("spark"));
      checkState(verdicts.equals(verdicts(folder.resolve("alone"))), "The verdicts differ");
      checkState(verdicts.stream().filter(Reason.PASSED::equals).count() == TASKS);
      targets.note("checks, each a process of its own", verdicts.size(), "");
      targets.note("one JVM", alone, "s");
      targets.note("Spark, with a driver heap of 1 GiB", spark, "s");
      targets.note(
          "the run directory",
          (double) size(folder.resolve("spark")) / verdicts.size(),
          "bytes a check");
      targets.atLeast("Spark's share of one JVM's rate", alone / spark, 0.75);
    } finally {
      MoreFiles.deleteRecursively(folder);
    }
  }

  /** No two answers are the same, so none are merged, and one of each task's is right. */
  private static void write(Path folder, int samples) throws IOException {
    ObjectMapper json = new ObjectMapper();
    try (BufferedWriter tasks = Files.newBufferedWriter(folder.resolve("tasks.jsonl"));
        BufferedWriter answers = Files.newBufferedWriter(folder.resolve("answers.jsonl"))) {
      for (int task = 0; task < TASKS; task++) {
        String id = "task_" + task;
        String code =
            "def f(text, n):\n    return [len(word) + n + " + task + " for word in text.split()]";
        String output = List.of(1 + task, 2 + task).toString();
        tasks.write(
            json.writeValueAsString(
                Map.of("id", id, "code", code, "input", "'a bc', 0", "output", output)));
        tasks.write('\n');
        for (int sample = 0; sample < samples; sample++) {
          String reply = "[ANSWER]\nassert f('a bc', " + sample + ") == " + output + "\n[/ANSWER]";
          answers.write(
              json.writeValueAsString(
                  Map.of("task_id", id, "sample", sample, "completion", reply)));
          answers.write('\n');
        }
      }
    }
  }

  private static List<Reason> verdicts(Path directory) {
    Results results = RunDirectory.open(directory);
    checkState(results.complete(), "%s is not complete", directory);
    return results.attempts().map(attempt -> attempt.verdict().reason()).toList();
  }

  private static long size(Path run) throws IOException {
    long bytes = 0;
    for (Path segment : MoreFiles.listFiles(run.resolve("segments"))) {
      bytes += Files.size(segment);
    }
    return bytes;
  }

  private static void run(Path folder, String... command) throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    checkState(process.waitFor() == 0, "%s failed: %s", command[0], Files.readString(log));
  }
}
