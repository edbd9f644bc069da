package dev.execbench.perf.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.executors.jupyter.JupyterSession;
import dev.execbench.executors.jupyter.KernelOptions;
import dev.execbench.executors.jupyter.Output;
import dev.execbench.perf.Benchmark;
import dev.execbench.perf.Targets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A cell's round trip and the wait for a kernel, beside {@code jupyter_client} with no sandbox. */
@AutoService(Benchmark.class)
public final class KernelBenchmark implements Benchmark {
  @Override
  public String name() {
    return "kernel";
  }

  @Override
  public void run(List<String> arguments, Targets targets) throws Exception {
    double[] plain = plainClient();
    double[] trips = new double[200];
    double[] waits = new double[3];
    try (ExecutorSet executors = ExecutorSet.discover()) {
      executors.get("python").toolchain();
      long began = System.nanoTime();
      try (JupyterSession session =
          JupyterSession.open(executors.get("python"), KernelOptions.DEFAULT)) {
        targets.note("Our cold start, to the first result", cell(session, began), "ms");
        for (int i = 0; i < trips.length; i++) {
          trips[i] = cell(session, System.nanoTime());
        }
        for (int i = 0; i < waits.length; i++) {
          session.startAhead();
          // A model's reply, during which the kernel boots.
          Thread.sleep(3000);
          began = System.nanoTime();
          session.restart();
          waits[i] = cell(session, began);
        }
      }
    }
    targets.note("jupyter_client: cold start, to the first result", plain[0], "ms");
    targets.note("A kernel started 3 s ahead, to the first result", median(waits), "ms");
    targets.note("jupyter_client: round trip", plain[1], "ms");
    targets.note("Our round trip", median(trips), "ms");
    targets.atMost("Round trip, over jupyter_client's", median(trips) / plain[1], 1.5);
    targets.atLeast("Its cold start, over our wait for a kernel", plain[0] / median(waits), 5);
  }

  private static double cell(JupyterSession session, long began) throws InterruptedException {
    if (!session.run("1 + 1").text(Output.Kind.RESULT).equals("2")) {
      throw new IllegalStateException("The kernel gave a wrong result");
    }
    return (System.nanoTime() - began) / 1e6;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  private static double[] plainClient() throws IOException {
    String tools = System.getenv().getOrDefault("EXECBENCH_TOOLS", ".tools");
    Process python =
        new ProcessBuilder(Path.of(tools, "notebook/bin/python").toString(), "-")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (InputStream script = KernelBenchmark.class.getResourceAsStream("plain_client.py");
        OutputStream in = python.getOutputStream()) {
      script.transferTo(in);
    }
    String line = python.inputReader(UTF_8).readLine();
    if (line == null) {
      throw new IOException("jupyter_client did not run");
    }
    return Arrays.stream(line.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
  }
}
