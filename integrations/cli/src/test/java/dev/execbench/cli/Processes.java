package dev.execbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A real process, for what a run in the test's own cannot show. Closing ends it. */
public final class Processes implements AutoCloseable {
  private final Process process;
  private final Path out;
  private final Path err;

  private Processes(ProcessBuilder builder, Path scratch) throws IOException {
    out = Files.createTempFile(scratch, "out", ".txt");
    err = Files.createTempFile(scratch, "err", ".txt");
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
  }

  /** Starts {@code builder}'s command in {@code directory}, where its output is kept too. */
  public static Processes start(ProcessBuilder builder, Path directory) throws IOException {
    return new Processes(builder.directory(directory.toFile()), directory);
  }

  public static Cli run(ProcessBuilder builder, Path directory)
      throws IOException, InterruptedException {
    try (Processes process = start(builder, directory)) {
      return process.await();
    }
  }

  /** The command in a new JVM, in a process group of its own that heeds Ctrl-C, as in a shell. */
  public static ProcessBuilder execbench(Object... args) {
    List<String> command = new ArrayList<>(List.of("setsid", "env", "--default-signal=INT"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    Arrays.stream(args).map(String::valueOf).forEach(command::add);
    return new ProcessBuilder(command);
  }

  /** Signals the whole group of a process from {@link #execbench}, as a terminal does. */
  public void signal(String name) throws IOException, InterruptedException {
    new ProcessBuilder("bash", "-c", "kill -s $0 -- -$1", name, Long.toString(process.pid()))
        .start()
        .waitFor();
  }

  public List<ProcessHandle> descendants() {
    return process.descendants().toList();
  }

  public Cli await() throws IOException, InterruptedException {
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      throw new AssertionError("Still running: " + Files.readString(err, UTF_8));
    }
    return new Cli(process.exitValue(), Files.readString(out, UTF_8), Files.readString(err, UTF_8));
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
