package dev.execbench.cli.fresh;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file that a command will write. */
final class OutFile {
  private OutFile() {}

  /** Finds what is wrong with the place before the work, and not after it. */
  static void check(Path out, List<Path> inputs) throws IOException {
    if (Files.isDirectory(out)) {
      throw new InputException(out + ": is a folder, and --out takes a file");
    }
    for (Path input : inputs) {
      if (Files.exists(out) && Files.exists(input) && Files.isSameFile(out, input)) {
        throw new InputException(
            out + ": is an input too, and would be lost; choose another --out");
      }
    }
    Path folder = out.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (!Files.isWritable(folder)) {
      throw new InputException(folder + ": permission denied");
    }
  }

  /** The folder beside {@code out} that holds finished work. */
  static Path workDirectory(Path out) {
    return out.resolveSibling(out.getFileName() + ".work");
  }
}
