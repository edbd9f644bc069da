package dev.execbench.cli.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** The runs to show. {@code execbench run} stores several suites in one folder of runs. */
final class RunsArg {
  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description = "A run directory, or a folder of them.")
  private List<Path> given = new ArrayList<>();

  /** A path that holds no run is kept, so that opening it says what is wrong. */
  List<Path> directories() throws IOException {
    List<Path> all = new ArrayList<>();
    for (Path path : given) {
      List<Path> inside = Files.isDirectory(path) && !isRun(path) ? runsIn(path) : List.of();
      all.addAll(inside.isEmpty() ? List.of(path) : inside);
    }
    return all;
  }

  /** The folder that was named, or the current one if several were. */
  Path home() {
    return given.size() == 1 ? given.get(0) : Path.of("");
  }

  private static List<Path> runsIn(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.filter(RunsArg::isRun).sorted().toList();
    }
  }

  private static boolean isRun(Path path) {
    return Files.exists(path.resolve("manifest.json"));
  }
}
