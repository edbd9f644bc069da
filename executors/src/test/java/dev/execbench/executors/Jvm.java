package dev.execbench.executors;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Commands that start another JVM on the tests' own classes. */
final class Jvm {
  private Jvm() {}

  static List<String> command(String classPath, String... rest) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(java, "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-cp", classPath));
    command.addAll(List.of(rest));
    return command;
  }

  static String classPath() {
    return System.getProperty("java.class.path");
  }

  /** Copies the class path to where any user can read it. */
  static String copyClassPath(Path folder) throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    List<String> copies = new ArrayList<>();
    for (String entry : Splitter.on(File.pathSeparator).omitEmptyStrings().split(classPath())) {
      Path from = Path.of(entry);
      Path to = folder.resolve(copies.size() + "-" + from.getFileName());
      try (Stream<Path> files = Files.walk(from)) {
        for (Path file : files.toList()) {
          Files.copy(file, to.resolve(from.relativize(file)));
        }
      }
      copies.add(to.toString());
    }
    return String.join(File.pathSeparator, copies);
  }
}
