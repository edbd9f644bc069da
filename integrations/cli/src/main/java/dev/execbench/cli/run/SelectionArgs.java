package dev.execbench.cli.run;

import dev.execbench.Evaluation;
import dev.execbench.RunDirectory;
import dev.execbench.cli.Positive;
import dev.execbench.error.InputException;
import dev.execbench.suites.audit.Findings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose some of a suite's tasks. */
final class SelectionArgs {
  @Option(names = "--task", split = ",", paramLabel = "ID", description = "Only these tasks.")
  private List<String> ids = new ArrayList<>();

  @Option(names = "--tag", paramLabel = "TAG=VALUE", description = "Only the tasks with this tag.")
  private List<String> tags = new ArrayList<>();

  @Option(
      names = "--only-failed",
      paramLabel = "DIR",
      description = "Only the tasks with a failed attempt in that run.")
  private @Nullable Path earlier;

  @Option(
      names = "--random",
      paramLabel = "N",
      converter = Positive.Count.class,
      description = "N tasks at random.")
  private @Nullable Integer random;

  @Option(names = "--random-seed", paramLabel = "N", description = "Its seed. Default: 0.")
  private @Nullable Long seed;

  @Option(
      names = "--limit",
      paramLabel = "N",
      converter = Positive.Count.class,
      description = "The first N tasks.")
  private @Nullable Integer limit;

  @Option(
      names = "--skip-flagged",
      paramLabel = "FILE",
      description = "Without the tasks that `audit --json` listed there.")
  private @Nullable Path flagged;

  void applyTo(Evaluation evaluation, String suite) {
    if (flagged != null) {
      Findings.read(flagged, suite).leaveOutOf(evaluation);
    }
    if (!ids.isEmpty()) {
      evaluation.only(ids.stream().map(String::strip).toList());
    }
    for (String text : tags) {
      Pair tag = Pair.of("--tag", text, "language=python");
      evaluation.tagged(tag.name(), tag.value());
    }
    if (earlier != null) {
      Path nested = earlier.resolve(suite);
      evaluation.onlyFailedIn(RunDirectory.open(Files.isDirectory(nested) ? nested : earlier));
    }
    if (random != null) {
      evaluation.randomSample(random, seed == null ? 0 : seed);
    } else if (seed != null) {
      throw new InputException("--random-seed needs --random N");
    }
    if (limit != null) {
      evaluation.limit(limit);
    }
  }
}
