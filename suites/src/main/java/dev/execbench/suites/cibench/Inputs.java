package dev.execbench.suites.cibench;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that a notebook's reference code reads. The model sees those and no others. */
final class Inputs {
  private static final Pattern QUOTED =
      Pattern.compile("['\"](?:\\./)?([^'\"{}*\\p{Cntrl}]{1,200}+)(?=(['\"{*]))");
  private static final Pattern WRITES =
      Pattern.compile("(?:\\.to_\\w++|\\bsave\\w*+|\\bimwrite)\\(\\z");

  private Inputs() {}

  /** The relative names that the code has in quotes; of a pattern, its folder. */
  static SortedSet<String> named(Notebook notebook) {
    StringBuilder code = new StringBuilder(notebook.setup());
    notebook.steps().forEach(step -> code.append('\n').append(step.code()));
    SortedSet<String> names = new TreeSet<>();
    Set<String> written = new TreeSet<>();
    for (Matcher quoted = QUOTED.matcher(code); quoted.find(); ) {
      String name = quoted.group(1);
      if (name.endsWith("/") || "{*".contains(quoted.group(2))) {
        name = name.substring(0, Math.max(0, name.lastIndexOf('/')));
      }
      String before = code.substring(Math.max(0, quoted.start() - 20), quoted.start());
      if (isPlain(name) && !names.contains(name)) {
        (WRITES.matcher(before).find() ? written : names).add(name);
      }
    }
    names.removeAll(written);
    return names;
  }

  static boolean isPlain(String name) {
    return !name.contains("\0")
        && Stream.of(name.split("/", -1)).noneMatch(Set.of("", ".", "..")::contains);
  }

  /**
   * Looks in {@code chosen}, or else beside the file and in the authors' {@code datasources}.
   *
   * @throws InputException if a file that the first question names is in none of these
   */
  static Notebook find(Notebook notebook, String id, Path file, Optional<Path> chosen) {
    Path folder = file.toAbsolutePath().resolveSibling("");
    List<Path> roots =
        chosen
            .map(List::of)
            .orElseGet(() -> List.of(folder, folder.resolve("../../datasources").normalize()));
    Map<String, Path> mounts = new TreeMap<>();
    for (String name : named(notebook)) {
      Optional<Path> found =
          roots.stream().flatMap(root -> existing(root, name).stream()).findFirst();
      if (found.isEmpty()) {
        if (name.startsWith("data/") && notebook.steps().get(0).question().contains(name)) {
          throw new InputException(id + ": its input file " + name + " is missing");
        }
      } else if (mounts.keySet().stream().noneMatch(outer -> name.startsWith(outer + "/"))) {
        mounts.put(name, apartFrom(file, found.get(), id));
      }
    }
    return notebook.withInputs(Map.of(), mounts);
  }

  /** The real path of {@code input}, which must not show the model the answers in {@code file}. */
  static Path apartFrom(Path file, Path input, String where) {
    try {
      Path real = input.toRealPath();
      if (file.toRealPath().startsWith(real)) {
        throw new InputException(
            where + ": the input " + input.getFileName() + " holds the task's own answers");
      }
      return real;
    } catch (IOException e) {
      throw new InputException(where + ": the input " + input + " cannot be read", e);
    }
  }

  /** A text in quotes may be no file name at all, in the encoding that this JVM has for them. */
  static Optional<Path> existing(Path root, String name) {
    try {
      return Optional.of(root.resolve(name)).filter(Files::exists);
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }
}
