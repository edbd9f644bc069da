package dev.execbench.cli.notebook;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A notebook to write. People edit notebooks, so none is ever replaced. */
final class NewFile {
  private NewFile() {}

  /** Makes the folder of {@code file}, which must not exist yet. */
  static Path prepare(Path file) throws IOException {
    if (Files.exists(file)) {
      throw new InputException(file + ": exists already; choose another --out");
    }
    Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
    return file;
  }
}
