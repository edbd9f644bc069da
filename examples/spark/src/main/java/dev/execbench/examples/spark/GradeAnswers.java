package dev.execbench.examples.spark;

import dev.execbench.Evaluation;
import dev.execbench.spark.SparkRun;
import dev.execbench.spark.SparkRunner;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * {@code GradeAnswers SUITE ANSWERS.jsonl DIRECTORY [DATA]} grades answers, and counts the
 * verdicts. {@code DATA} is a path on the workers, in place of the suite's own data set.
 */
public final class GradeAnswers {
  private GradeAnswers() {}

  /** Runs the job. */
  public static void main(String[] args) throws IOException, InterruptedException {
    try (SparkSession spark = SparkSession.builder().appName("grade").getOrCreate()) {
      grade(spark, List.of(args));
    }
  }

  static void grade(SparkSession spark, List<String> args) throws InterruptedException {
    String suite = args.get(0);
    String file = args.get(1);
    String directory = args.get(2);
    String data = args.size() > 3 ? args.get(3) : "";

    Dataset<Row> answers = spark.read().option("mode", "FAILFAST").json(file);
    SparkRun run = SparkRunner.of(spark).grade(answers, directory, () -> evaluation(suite, data));
    run.attempts().groupBy("passed", "reason").count().show();
  }

  private static Evaluation evaluation(String suite, String data) {
    SuiteOptions options =
        data.isEmpty() ? SuiteOptions.DEFAULT : SuiteOptions.builder().data(Path.of(data)).build();
    return Evaluation.of(SuiteProvider.find(suite).create(suite, options)).suiteOptions(options);
  }
}
