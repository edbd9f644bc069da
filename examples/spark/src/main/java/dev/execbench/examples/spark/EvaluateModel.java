package dev.execbench.examples.spark;

import dev.execbench.Evaluation;
import dev.execbench.adapters.Models;
import dev.execbench.result.Results;
import dev.execbench.scoring.PassAtK;
import dev.execbench.spark.SparkRun;
import dev.execbench.spark.SparkRunner;
import dev.execbench.suites.cruxeval.CruxEval;
import java.io.IOException;
import org.apache.spark.sql.SparkSession;

/** {@code EvaluateModel PROVIDER:NAME DIRECTORY} asks a model to predict CRUXEval's outputs. */
public final class EvaluateModel {
  private EvaluateModel() {}

  /** Runs the job. */
  public static void main(String[] args) throws IOException, InterruptedException {
    try (SparkSession spark = SparkSession.builder().appName("evaluate").getOrCreate()) {
      evaluate(spark, args[0], args[1]);
    }
  }

  static void evaluate(SparkSession spark, String model, String directory)
      throws InterruptedException {
    SparkRun run =
        SparkRunner.of(spark)
            .evaluate(
                directory,
                () ->
                    Evaluation.of(CruxEval.outputPrediction())
                        .model(Models.of(model))
                        .concurrency(16)
                        .requestsPerMinute(10_000));
    Results results = run.results();
    System.out.println(PassAtK.of(1).score(results));
  }
}
