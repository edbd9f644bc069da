package dev.execbench.examples.spark;

import dev.execbench.spark.SparkRunner;
import dev.execbench.suites.mining.Harvest;
import dev.execbench.suites.mining.MiningOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** {@code MineRepositories TASKS.jsonl SOURCE...} makes tasks from Python repositories. */
public final class MineRepositories {
  private MineRepositories() {}

  /** Runs the job. */
  public static void main(String[] args) throws IOException, InterruptedException {
    try (SparkSession spark = SparkSession.builder().appName("mine").getOrCreate()) {
      mine(spark, Path.of(args[0]), List.of(args).subList(1, args.length));
    }
  }

  static void mine(SparkSession spark, Path file, List<String> sources)
      throws IOException, InterruptedException {
    SparkRunner runner = SparkRunner.of(spark);
    Harvest harvest = runner.mine(sources, MiningOptions.builder("python").build());
    harvest.write(file);
    System.out.println(runner.tasks(harvest).count() + " tasks");
  }
}
