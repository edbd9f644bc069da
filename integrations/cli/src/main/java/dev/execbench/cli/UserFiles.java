package dev.execbench.cli;

import dev.execbench.data.TextFile;
import dev.execbench.error.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the small files that options name: sources, prompts and standard input. */
public final class UserFiles {
  private static final int TEXT_MIB = 1;

  private UserFiles() {}

  /** The file's bytes. It may be a pipe, so the limit is kept while reading. */
  public static byte[] bytes(Path file, int mostMib) throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": is a folder, not a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((mostMib << 20) + 1);
      if (bytes.length > mostMib << 20) {
        throw new InputException(file + ": is over the limit of " + mostMib + " MiB");
      }
      return bytes;
    }
  }

  /** Up to 1 MiB of text. */
  public static String text(Path file) {
    return TextFile.read(file, TEXT_MIB);
  }
}
