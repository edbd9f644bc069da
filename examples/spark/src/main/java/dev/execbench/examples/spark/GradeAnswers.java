package dev.execbench.examples.spark;

import dev.execbench.Evaluation;
import dev.execbench.spark.SparkRun;
import dev.execbench.spark.SparkRunner;
import dev.execbench.task.SuiteOptions;
import dev.execbench.task.SuiteProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** {@code GradeAnswers SUITE ANSWERS.jsonl DIRECTORY} grades answers, and counts the verdicts. */
public final class GradeAnswers {
  private GradeAnswers() {}

  /** Runs the job. */
  public static void main(String[] args) throws InterruptedException {
    try (SparkSession spark = SparkSession.builder().appName("grade").getOrCreate()) {
      grade(spark, args[0], args[1], args[2]);
    }
  }

  static void grade(SparkSession spark, String suite, String file, String directory)
      throws InterruptedException {
    Dataset<Row> answers = spark.read().option("mode", "FAILFAST").json(file);
    SparkRun run =
        SparkRunner.of(spark)
            .grade(
                answers,
                directory,
                () -> Evaluation.of(SuiteProvider.find(suite).create(suite, SuiteOptions.DEFAULT)));
    run.attempts().groupBy("passed", "reason").count().show();
  }
}
