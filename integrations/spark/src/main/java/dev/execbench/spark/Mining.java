package dev.execbench.spark;

import static com.google.common.base.Preconditions.checkArgument;

import dev.execbench.error.SetupException;
import dev.execbench.suites.mining.Harvest;
import dev.execbench.suites.mining.Miner;
import dev.execbench.suites.mining.MiningOptions;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import org.apache.spark.api.java.function.VoidFunction;

/** Harvests each source in a Spark task, and combines the harvests on the driver. */
final class Mining {
  private Mining() {}

  static Harvest mine(
      Cluster cluster, List<String> sources, MiningOptions options, VoidFunction<Miner> setUp)
      throws IOException, InterruptedException {
    checkArgument(!sources.isEmpty(), "Give at least one source to mine");
    SortedMap<String, String> versions =
        cluster.probe(() -> Worker.sandboxes().get(options.language()).toolchain().version());
    if (versions.values().stream().distinct().count() > 1) {
      throw new SetupException(
          "The workers would not mine alike. Their " + options.language() + " is: " + versions);
    }
    List<String> harvests =
        cluster.map(
            sources,
            source -> {
              // With the whole pool, the last large repository has all of its worker's cores.
              Miner miner = Miner.of(options, Worker.sandboxes());
              setUp.call(miner);
              return miner.harvest(source).toJson();
            });
    return Harvest.combine(harvests.stream().map(Harvest::fromJson).toList(), options);
  }
}
