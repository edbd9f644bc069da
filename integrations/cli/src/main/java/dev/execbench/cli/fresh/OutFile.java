package dev.execbench.cli.fresh;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The file of tasks that a command will write. */
final class OutFile {
  private OutFile() {}

  /**
   * Makes the folder beside {@code out} that holds finished work, so that a place that cannot be
   * written is found before the work and not after it.
   */
  static Path workDirectory(Path out, List<Path> inputs) throws IOException {
    if (Files.isDirectory(out)) {
      throw new InputException(out + ": is a folder, and --out takes a file");
    }
    for (Path input : inputs) {
      if (Files.exists(out) && Files.exists(input) && Files.isSameFile(out, input)) {
        throw new InputException(
            out + ": is an input too, and would be lost; choose another --out");
      }
    }
    return Files.createDirectories(out.resolveSibling(out.getFileName() + ".work"));
  }
}
