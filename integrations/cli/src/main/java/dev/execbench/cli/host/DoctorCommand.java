package dev.execbench.cli.host;

import com.google.auto.service.AutoService;
import dev.execbench.cli.Columns;
import dev.execbench.cli.Console;
import dev.execbench.cli.Subcommand;
import dev.execbench.error.ExecutorException;
import dev.execbench.error.SetupException;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.exec.Toolchain;
import dev.execbench.executors.LocalExecutors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code execbench doctor}: tries each language for real, and says what to mend. */
@AutoService(Subcommand.class)
@Command(
    name = "doctor",
    description = {
      "Check the sandbox and each language's toolchain.",
      "Exits with 1 if a language that was named does not work, or Python where none was."
    })
public final class DoctorCommand implements Subcommand {
  @Parameters(paramLabel = "LANG", description = "The languages to check. Default: all.")
  private List<String> languages = new ArrayList<>();

  @Override
  public int run(Console console) throws IOException, InterruptedException {
    List<Checkup> checkups = new ArrayList<>();
    List<String> host;
    try (ExecutorSet executors = ExecutorSet.discover()) {
      host = host(executors);
      for (String name : languages.isEmpty() ? new TreeSet<>(executors.languages()) : languages) {
        console.status("Checking " + name + "...");
        checkups.add(Checkup.of(name, executors.get(name)));
      }
    }
    boolean healthy = checkups.stream().filter(this::needed).allMatch(Checkup::works);
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("ok", healthy);
    json.put("host", host);
    json.put("languages", checkups.stream().map(Checkup::json).toList());
    if (!host.isEmpty()) {
      console.print(String.join("\n", host) + "\n");
    }
    console.print("Languages\n" + table(checkups));
    console.json(json);
    return healthy ? DONE : FELL_SHORT;
  }

  /** Which sandbox is in use, and which of its guarantees hold here. */
  private static List<String> host(ExecutorSet executors) throws InterruptedException {
    try {
      return executors instanceof LocalExecutors local ? local.diagnose() : List.of();
    } catch (SetupException | ExecutorException e) {
      return List.of("Sandbox: not working. " + e.getMessage());
    }
  }

  private boolean needed(Checkup checkup) {
    return !languages.isEmpty() || checkup.language().equals("python");
  }

  private static Columns table(List<Checkup> checkups) {
    Columns table = new Columns();
    for (Checkup checkup : checkups) {
      Toolchain toolchain = checkup.toolchain();
      if (toolchain != null && checkup.works()) {
        table.add(
            checkup.language(), "ok", toolchain.version(), "isolation: " + toolchain.isolation());
      } else {
        String name = checkup.language();
        String state = checkup.missing() ? "missing" : "broken";
        for (String line : checkup.problem().lines().toList()) {
          table.add(name, state, line);
          name = "";
          state = "";
        }
      }
    }
    return table;
  }
}
