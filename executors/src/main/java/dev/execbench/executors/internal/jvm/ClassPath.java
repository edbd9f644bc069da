package dev.execbench.executors.internal.jvm;

import dev.execbench.error.InputException;
import dev.execbench.exec.Program;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The class path that a program's files and mounts make, as {@link Program} describes it. */
final class ClassPath {
  private ClassPath() {}

  /** The entries, where the program's own files lie in the folder {@code files}. */
  static List<String> of(Program program, String files) {
    List<String> entries = new ArrayList<>();
    program
        .mounts()
        .forEach(
            (name, path) -> {
              if (name.endsWith(".jar") || Files.isDirectory(path)) {
                entries.add("./" + name);
                jarsIn(path).forEach(jar -> entries.add("./" + name + "/" + jar.getName()));
              }
            });
    program.files().keySet().stream()
        .filter(name -> name.endsWith(".jar"))
        .forEach(name -> entries.add(files + "/" + name));
    entries.add(files);
    for (String entry : entries) {
      if (entry.contains(":")) {
        throw new InputException("A name on the class path cannot hold a colon: " + entry);
      }
    }
    return entries;
  }

  /** The time and size of each mounted jar. */
  static List<Long> stamps(Map<String, Path> mounts) {
    List<Long> stamps = new ArrayList<>();
    for (Path path : mounts.values()) {
      for (File jar : Files.isDirectory(path) ? jarsIn(path) : List.of(path.toFile())) {
        stamps.addAll(List.of(jar.lastModified(), jar.length()));
      }
    }
    return stamps;
  }

  private static List<File> jarsIn(Path folder) {
    File[] jars = folder.toFile().listFiles((parent, name) -> name.endsWith(".jar"));
    return jars == null ? List.of() : Arrays.stream(jars).sorted().toList();
  }
}
