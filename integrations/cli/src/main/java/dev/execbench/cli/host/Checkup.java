package dev.execbench.cli.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.execbench.error.ExecutorException;
import dev.execbench.error.SetupException;
import dev.execbench.exec.Execution;
import dev.execbench.exec.Executor;
import dev.execbench.exec.Input;
import dev.execbench.exec.Program;
import dev.execbench.exec.Status;
import dev.execbench.exec.Toolchain;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether one language works on this host.
 *
 * @param problem what is wrong and how to mend it; empty if the language works
 */
record Checkup(String language, @Nullable Toolchain toolchain, String problem) {
  /** Programs under {@code probes/} that double the number on their input. */
  private static final Map<String, String> PROBES =
      Map.of("python", "twice.py", "cpp", "twice.cpp");

  /** Asking for the toolchain compiles and runs the language's example. A probe does the rest. */
  static Checkup of(String name, Executor executor) throws IOException, InterruptedException {
    try {
      Toolchain toolchain = executor.toolchain();
      String probe = PROBES.get(toolchain.language());
      String problem = probe == null ? "" : problem(executor, probe);
      return new Checkup(toolchain.language(), toolchain, problem);
    } catch (SetupException | ExecutorException e) {
      return new Checkup(name, null, String.valueOf(e.getMessage()));
    }
  }

  private static String problem(Executor executor, String probe)
      throws IOException, InterruptedException {
    String source =
        Resources.toString(Resources.getResource(Checkup.class, "probes/" + probe), UTF_8);
    Execution run = executor.run(Program.of(source), Input.of("21\n"));
    String printed = run.stdout().text().strip();
    if (run.status() != Status.OK) {
      return "A test program ended in %s: %s %s"
          .formatted(run.status(), run.detail(), run.stderr().text().strip());
    }
    return printed.equals("42") ? "" : "A test program printed '" + printed + "', not 42";
  }

  /** Whether it is not there at all, as opposed to there and broken. */
  boolean missing() {
    return problem.contains("was not found");
  }

  boolean works() {
    return problem.isEmpty();
  }

  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("language", language);
    json.put("ok", works());
    if (toolchain != null) {
      json.put("version", toolchain.version());
      json.put("isolation", toolchain.isolation());
    }
    if (!works()) {
      json.put("problem", problem);
    }
    return json;
  }
}
