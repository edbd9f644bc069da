package dev.execbench.scoring.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Writes a file whole or not at all, so that a failure leaves the earlier one as it was. */
final class OutputFile {
  /** Writes a file's text. */
  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private OutputFile() {}

  static void write(Path file, Content content) throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(file + " is a folder. Name a file to write.");
    }
    if (Files.exists(file, NOFOLLOW_LINKS) && !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      // A move would replace the link, pipe or device itself.
      writeInPlace(file, content);
      return;
    }
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path draft = folder.resolve(".execbench-" + UUID.randomUUID());
    try {
      writeInPlace(draft, content);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void writeInPlace(Path file, Content content) throws IOException {
    try (Writer out = Files.newBufferedWriter(file, UTF_8)) {
      content.writeTo(out);
    }
  }
}
