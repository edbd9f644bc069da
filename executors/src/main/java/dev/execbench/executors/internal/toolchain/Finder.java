package dev.execbench.executors.internal.toolchain;

import com.google.common.base.Ascii;
import dev.execbench.error.SetupException;
import dev.execbench.executors.internal.sandbox.Programs;
import dev.execbench.executors.language.Language;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks for toolchains on this host. */
public final class Finder {
  /** Never the whole prefix, which may be a home directory. */
  private static final List<String> PARTS = List.of("bin", "lib", "lib64", "libexec", "include");

  private static final List<String> CONDA_PARTS = List.of("share", "*-conda-linux-gnu");

  private final Map<String, Path> given;
  private final Map<String, String> environment;

  /** Takes the tools that the user gave, by language, and the variables to read. */
  public Finder(Map<String, Path> given, Map<String, String> environment) {
    this.given = Map.copyOf(given);
    this.environment = environment;
  }

  /** What the user can do about a toolchain that is missing or broken. */
  static String fix(Language language) {
    String named = "ame its " + language.tool() + " in " + variable(language) + ".";
    return language.install().map(how -> "Run `" + how + "`, or n" + named).orElse("N" + named);
  }

  private static String variable(Language language) {
    return "EXECBENCH_" + Ascii.toUpperCase(language.name()).replace('-', '_');
  }

  Installation find(Language language) throws InterruptedException {
    Path found = search(language);
    try {
      return describe(language, seeThrough(language, found));
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new SetupException(
          found + " does not work for " + language.name() + ": " + e + ". " + fix(language), e);
    }
  }

  private Path search(Language language) {
    String chosen =
        Objects.toString(
            given.get(language.name()), environment.getOrDefault(variable(language), ""));
    List<String> places = new ArrayList<>();
    if (!chosen.isEmpty()) {
      places.add(chosen);
    } else {
      String tools = environment.getOrDefault("EXECBENCH_TOOLS", "");
      if (!tools.isEmpty()) {
        places.add(Path.of(tools, language.name(), "bin", language.tool()).toString());
      }
      // The JDK that runs us can read the classes that our caller mounts.
      if (language.tool().equals("javac")) {
        places.add(System.getProperty("java.home") + "/bin/javac");
      }
      places.add(language.tool());
    }
    return places.stream()
        .map(Programs::find)
        .flatMap(Optional::stream)
        .findFirst()
        .orElseThrow(
            () ->
                new SetupException(
                    "The toolchain for %s was not found as %s. %s"
                        .formatted(language.name(), String.join(" or ", places), fix(language))));
  }

  private static Path seeThrough(Language language, Path found) throws IOException {
    if (language.locate().isEmpty()) {
      return found;
    }
    Path said = Path.of(Programs.output(found, language.locate()).strip());
    if (!said.isAbsolute()) {
      throw new IOException("asked where it is, it said '" + said + "'");
    }
    return Files.isDirectory(said) ? said.resolve("bin").resolve(language.tool()) : said;
  }

  private static Installation describe(Language language, Path found) throws IOException {
    Path real = found.toRealPath();
    // Some tools act on the name that they are called by.
    Path namesake = real.resolveSibling(found.getFileName());
    Path tool = Files.exists(namesake) && Files.isSameFile(namesake, real) ? namesake : found;
    Path folder = Objects.requireNonNull(real.getParent());
    boolean inBin = folder.endsWith("bin");
    Path home = inBin ? Objects.requireNonNull(folder.getParent()) : folder;
    List<String> patterns = new ArrayList<>(language.shows());
    patterns.addAll(inBin ? PARTS : List.of());
    patterns.addAll(Files.isDirectory(home.resolve("conda-meta")) ? CONDA_PARTS : List.of());
    List<Path> folders = new ArrayList<>();
    for (String pattern : patterns) {
      folders.addAll(matches(pattern.startsWith("/") ? Path.of("/") : home, Path.of(pattern)));
    }
    Stream.of(real, tool).forEach(folders::add);
    return new Installation(tool, home, List.copyOf(folders));
  }

  private static List<Path> matches(Path root, Path pattern) throws IOException {
    List<Path> found = List.of(root);
    for (Path part : pattern) {
      List<Path> next = new ArrayList<>();
      for (Path folder : found) {
        if (!part.toString().contains("*")) {
          next.add(folder.resolve(part));
        } else if (Files.isDirectory(folder)) {
          try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, part.toString())) {
            entries.forEach(next::add);
          }
        }
      }
      found = next;
    }
    return found.stream().filter(Files::exists).sorted().toList();
  }
}
