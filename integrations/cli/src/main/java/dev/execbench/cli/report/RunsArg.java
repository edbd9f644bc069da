package dev.execbench.cli.report;

import dev.execbench.cli.RunPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The runs to show. {@code execbench run} stores several suites in one folder of runs. */
final class RunsArg {
  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description = "A run directory, or a folder of them.")
  private List<Path> given = new ArrayList<>();

  /** A path that holds no run is kept, so that opening it says what is wrong. */
  List<Path> directories() {
    return RunPaths.expand(given);
  }

  /** The folder that was named, or the current one if several were. */
  Path home() {
    return given.size() == 1 ? given.get(0) : Path.of("");
  }
}
