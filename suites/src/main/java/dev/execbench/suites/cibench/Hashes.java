package dev.execbench.suites.cibench;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.execbench.error.InputException;
import dev.execbench.value.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Hashes the inputs of a suite's tasks, and reads a file once however many tasks share it. */
final class Hashes {
  /** Of a larger file only the size counts. */
  private static final long MOST_READ = 64 << 20;

  private final Map<Path, String> known = new HashMap<>();

  static String of(Bytes data) {
    return Hashing.sha256().hashBytes(data.toByteArray()).toString();
  }

  String of(Notebook notebook) {
    Map<String, String> hashes = new TreeMap<>();
    notebook.files().forEach((name, data) -> hashes.put(name, of(data)));
    notebook
        .mounts()
        .forEach((name, root) -> hashes.put(name, known.computeIfAbsent(root, Hashes::read)));
    return hashes.toString();
  }

  private static String read(Path root) {
    Map<String, String> hashes = new TreeMap<>();
    try (Stream<Path> all = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        long size = Files.size(file);
        hashes.put(
            root.relativize(file).toString(),
            size > MOST_READ
                ? Long.toString(size)
                : MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString());
      }
    } catch (IOException | UncheckedIOException e) {
      throw new InputException(root + ": cannot be read: " + e.getMessage(), e);
    }
    return of(Bytes.of(hashes.toString()));
  }
}
