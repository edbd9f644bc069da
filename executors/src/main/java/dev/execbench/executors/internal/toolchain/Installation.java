package dev.execbench.executors.internal.toolchain;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A toolchain on this host.
 *
 * @param tool its main command, not a version manager's shim
 * @param home the folder that holds its {@code bin}
 * @param folders what a sandbox must show for it to work
 */
public record Installation(Path tool, Path home, List<Path> folders) {
  public static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";

  /** The {@code PATH} for its programs. */
  public String path() {
    return bin() + ":" + SYSTEM_PATH;
  }

  public Path bin() {
    return tool.resolveSibling(".").normalize();
  }

  /** The path of a further command. */
  Optional<String> command(String name) {
    return Stream.of(path().split(":", -1))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .map(Path::toString)
        .findFirst();
  }
}
