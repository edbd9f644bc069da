package dev.execbench.examples.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.testing.Needs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** A cluster from scripts/spark-cluster, with {@link Driver} submitted to it beside the bundle. */
final class Standalone implements AutoCloseable {
  private static final String SUBMIT =
      """
      echo "$SPARK_WORKER_PIDS"
      exec env -u OPENAI_API_KEY -u EXECBENCH_DATA spark-submit --driver-memory 1g \
        --conf spark.speculation=true --conf spark.speculation.quantile=0.5 \
        --conf spark.speculation.multiplier=1.5 --conf spark.speculation.efficiency.enabled=false \
        --class dev.execbench.examples.spark.Driver --jars "$1" "$2"
      """;

  private final Path log;
  private final Process process;
  private final BufferedReader out;
  private final Writer in;
  private final List<ProcessHandle> workers;

  Standalone(Path folder, Provider provider) throws IOException {
    Path jar = folder.resolve("job.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(
            System.out,
            System.err,
            "cf",
            jar.toString(),
            "-C",
            "target/classes",
            ".",
            "-C",
            "target/test-classes",
            ".");
    log = Path.of("target", "cluster.log").toAbsolutePath();
    String script = Needs.checkout().resolve("scripts/spark-cluster").toString();
    ProcessBuilder builder =
        new ProcessBuilder(script, "sh", "-c", SUBMIT, "sh", bundle().toString(), jar.toString())
            .directory(folder.toFile())
            .redirectError(log.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("OPENAI_API_KEY", Provider.KEY);
    builder.environment().put("OPENAI_BASE_URL", provider.url());
    process = builder.start();
    out = process.inputReader(UTF_8);
    in = process.outputWriter(UTF_8);
    workers =
        Arrays.stream(line().split(" "))
            .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
            .toList();
  }

  private static Path bundle() throws IOException {
    try (Stream<Path> files = Files.list(Needs.checkout().resolve("integrations/spark/target"))) {
      List<Path> found = files.filter(file -> file.toString().endsWith("-bundle.jar")).toList();
      Needs.that(found.size() == 1, "one bundle in integrations/spark/target: mvn clean package");
      return found.get(0);
    }
  }

  void start(Object... job) throws IOException {
    in.write(String.join("\t", Arrays.stream(job).map(String::valueOf).toList()) + "\n");
    in.flush();
  }

  /** "ok", or what the job threw. */
  String await() throws IOException {
    String line = line();
    while (!line.startsWith(Driver.DONE)) {
      line = line();
    }
    return line.substring(Driver.DONE.length());
  }

  String run(Object... job) throws IOException {
    start(job);
    return await();
  }

  /** Kills the first worker's executor with SIGKILL. The worker starts another. */
  void killExecutor() {
    assertThat(workers.get(0).children().toList())
        .singleElement()
        .matches(ProcessHandle::destroyForcibly);
  }

  /** Kills the first worker and its executor, for good. */
  void killWorker() {
    List<ProcessHandle> executors = workers.get(0).children().toList();
    assertThat(workers.get(0).destroyForcibly()).isTrue();
    assertThat(executors).hasSize(1).first().satisfies(ProcessHandle::destroyForcibly);
  }

  String log() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  private String line() throws IOException {
    String line = out.readLine();
    assertThat(line).as("The driver's next line. Its log is %s", log).isNotNull();
    return line;
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> started = process.descendants().toList();
    try {
      in.close();
      process.waitFor(30, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      started.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
