package dev.execbench.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lets a folder of runs, such as the {@code --out} of several suites, stand for those runs. */
public final class RunPaths {
  private RunPaths() {}

  /** Each folder of runs replaced by them, in order of name. Any other path stays as it is. */
  public static List<Path> expand(List<Path> paths) {
    return paths.stream().flatMap(path -> expand(path).stream()).toList();
  }

  private static List<Path> expand(Path path) {
    if (isRun(path) || !Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> children = Files.list(path)) {
      List<Path> runs = children.filter(RunPaths::isRun).sorted().toList();
      return runs.isEmpty() ? List.of(path) : runs;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isRun(Path path) {
    return Files.exists(path.resolve("manifest.json"));
  }
}
