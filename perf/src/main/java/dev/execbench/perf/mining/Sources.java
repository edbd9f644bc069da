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
import java.util.Set;
import java.util.stream.Stream;

/** Downloads pinned wheels and source jars, and unpacks them. Nothing is installed or built. */
record Sources(Path home) {
  private static final Set<String> NOT_LIBRARY =
      Set.of("site-packages", "dist-packages", "test", "__pycache__", "lib-dynload");

  static List<String> pins(String language) throws IOException {
    return Resources.readLines(Resources.getResource(Sources.class, language + ".txt"), UTF_8);
  }

  /** The folder of {@code name==version} or {@code group:artifact:version}. */
  Path fetch(String pin) throws IOException, InterruptedException {
    Path folder = home.resolve(pin.replaceFirst("^[^:]*:", "").replaceFirst("==|:", "-"));
    if (!Files.exists(folder)) {
      Path download = Files.createTempDirectory(Files.createDirectories(home), "download");
      run(
          pin.contains("==")
              ? "python3 -m pip download -q --no-deps --only-binary :all: --python-version 3.11"
                  + " --platform any -d . "
                  + pin
              : "mvn -B -q dependency:copy -DoutputDirectory=. -Dartifact=" + pin + ":jar:sources",
          download);
      Path archive = MoreFiles.listFiles(download).get(0);
      try (FileSystem zip = FileSystems.newFileSystem(archive)) {
        copy(zip.getPath("/"), folder, Set.of());
      }
      MoreFiles.deleteRecursively(download);
    }
    return folder;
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
