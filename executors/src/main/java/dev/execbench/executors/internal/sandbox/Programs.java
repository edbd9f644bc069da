package dev.execbench.executors.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.exec.CommandLine;
import org.apache.commons.exec.DefaultExecutor;
import org.apache.commons.exec.ExecuteWatchdog;
import org.apache.commons.exec.PumpStreamHandler;

/** Finds and questions the host's own programs. Nothing untrusted runs this way. */
public final class Programs {
  private Programs() {}

  /** {@code name} on the {@code PATH}, or as it is if it holds a slash. */
  public static Optional<Path> find(String name) {
    String folders = name.contains("/") ? "." : System.getenv().getOrDefault("PATH", "");
    return Splitter.on(File.pathSeparatorChar)
        .omitEmptyStrings()
        .splitToStream(folders)
        .map(folder -> Path.of(folder).resolve(name).toAbsolutePath().normalize())
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst();
  }

  /** What {@code program} prints, in the user's own environment, as version managers need. */
  public static String output(Path program, List<String> arguments) throws IOException {
    CommandLine line = new CommandLine(program);
    arguments.forEach(argument -> line.addArgument(argument, false));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    DefaultExecutor executor =
        DefaultExecutor.builder().setExecuteStreamHandler(new PumpStreamHandler(out, err)).get();
    executor.setWatchdog(ExecuteWatchdog.builder().setTimeout(Duration.ofMinutes(1)).get());
    executor.setExitValues(null);
    int code = executor.execute(line);
    if (code != 0) {
      throw new IOException("exit code " + code + ": " + err.toString(UTF_8).strip());
    }
    return out.toString(UTF_8);
  }

  /** One of the Python files in this package. */
  static byte[] resource(String name) {
    try (InputStream in = Programs.class.getResourceAsStream(name)) {
      return Objects.requireNonNull(in, name).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
