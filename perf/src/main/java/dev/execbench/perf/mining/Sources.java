package dev.execbench.perf.mining;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import dev.execbench.exec.Executor;
import dev.execbench.exec.Input;
import dev.execbench.exec.Program;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Downloads pinned wheels and source jars, and unpacks them. Nothing is installed or built. */
record Sources(Path home) {
  private static final Set<String> NOT_LIBRARY =
      Set.of("site-packages", "dist-packages", "test", "__pycache__", "lib-dynload");
  private static final String PIP =
      "python3 -m pip download -q --no-deps --only-binary :all: --python-version 3.11"
          + " --platform any -d . ";
  private static final String MAVEN = "mvn -B -q dependency:copy -DoutputDirectory=. -Dartifact=";

  static List<String> pins(String language) throws IOException {
    return Resources.readLines(Resources.getResource(Sources.class, language + ".txt"), UTF_8);
  }

  /** The folder of each {@code name==version} or {@code group:artifact:version}, in order. */
  List<Path> fetch(List<String> pins) throws IOException, InterruptedException {
    List<String> missing = pins.stream().filter(pin -> !Files.exists(folder(pin))).toList();
    Path download = Files.createTempDirectory(Files.createDirectories(home), "download");
    try {
      List<String> wheels = missing.stream().filter(pin -> pin.contains("==")).toList();
      if (!wheels.isEmpty()) {
        run(PIP + String.join(" ", wheels), download);
      }
      for (String pin : missing) {
        if (!wheels.contains(pin)) {
          run(MAVEN + pin + ":jar:sources", download);
        }
        try (FileSystem zip = FileSystems.newFileSystem(archive(pin, download))) {
          copy(zip.getPath("/"), folder(pin), Set.of());
        }
      }
    } finally {
      MoreFiles.deleteRecursively(download);
    }
    return pins.stream().map(this::folder).toList();
  }

  private Path folder(String pin) {
    return home.resolve(pin.replaceFirst("^[^:]*:", "").replaceFirst("==|:", "-"));
  }

  private Path archive(String pin, Path download) throws IOException {
    String start = canonical(folder(pin)) + "-";
    return MoreFiles.listFiles(download).stream()
        .filter(file -> canonical(file).startsWith(start))
        .findFirst()
        .orElseThrow(() -> new IOException("Nothing was downloaded for " + pin));
  }

  /** A wheel may spell its package's name with other separators and capitals. */
  private static String canonical(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceAll("[_.]", "-");
  }

  /** A copy of the standard library of the sandbox's own Python. */
  Path standardLibrary(Executor python) throws IOException, InterruptedException {
    Path folder =
        home.resolve(python.toolchain().version().replaceFirst(",.*", "").replace(' ', '-'));
    if (!Files.exists(folder)) {
      String probe = Resources.toString(Resources.getResource(Sources.class, "stdlib.py"), UTF_8);
      String place = python.run(Program.of(probe), Input.none()).stdout().text().strip();
      copy(Path.of(place), folder, NOT_LIBRARY);
    }
    return folder;
  }

  private void copy(Path from, Path to, Set<String> skipped) throws IOException {
    Path draft = Files.createTempDirectory(Files.createDirectories(home), "draft");
    try (Stream<Path> all = Files.walk(from)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        List<String> parts = new ArrayList<>();
        from.relativize(file).forEach(part -> parts.add(part.toString()));
        if (parts.stream().noneMatch(skipped::contains)) {
          Path target = draft.resolve(String.join("/", parts));
          MoreFiles.createParentDirectories(target);
          Files.copy(file, target);
        }
      }
    }
    Files.move(draft, to);
  }

  private static void run(String command, Path directory) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command.split(" ")).directory(directory.toFile());
    if (builder.inheritIO().start().waitFor() != 0) {
      throw new IOException("This failed: " + command);
    }
  }
}
