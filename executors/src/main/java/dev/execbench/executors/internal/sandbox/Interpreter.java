package dev.execbench.executors.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.execbench.error.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A CPython on this host.
 *
 * @param executable the interpreter itself, not a version manager's shim
 * @param version such as {@code 3.11.7}
 * @param modulePath where it imports from
 * @param folders what a sandbox must show for it to work
 */
public record Interpreter(
    Path executable, String version, List<String> modulePath, List<Path> folders) {
  private static final String FIX =
      " Install CPython 3.9 or later (apt-get install python3), or name one in EXECBENCH_PYTHON.";

  /** Asks the interpreter {@code name}, a path or a command, about itself. */
  public static Interpreter find(String name) throws InterruptedException {
    Path program =
        Programs.find(name)
            .orElseThrow(() -> new SetupException("Python was not found as " + name + "." + FIX));
    List<String> facts;
    try {
      String probe = new String(Programs.resource("probe.py"), UTF_8);
      facts = Programs.output(program, List.of("-I", "-X", "utf8", "-c", probe)).lines().toList();
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      throw new SetupException(program + " does not work as Python: " + e.getMessage() + FIX, e);
    }
    if (facts.size() < 3 || !facts.get(0).equals("cpython") || !recent(facts.get(1))) {
      String found = String.join(" ", facts.subList(0, Math.min(2, facts.size())));
      throw new SetupException(program + " is not CPython 3.9+; it says '" + found + "'." + FIX);
    }
    List<Path> folders = new ArrayList<>(List.of(Path.of(facts.get(2))));
    after("prefix ", facts).forEach(prefix -> folders.addAll(partsOf(Path.of(prefix))));
    return new Interpreter(
        Path.of(facts.get(2)), facts.get(1), after("path ", facts).toList(), List.copyOf(folders));
  }

  private static boolean recent(String version) {
    List<String> parts = Splitter.on('.').splitToList(version);
    return Integer.parseInt(parts.get(0)) > 3 || Integer.parseInt(parts.get(1)) >= 9;
  }

  private static Stream<String> after(String label, List<String> lines) {
    return lines.stream().filter(l -> l.startsWith(label)).map(l -> l.substring(label.length()));
  }

  /** Never the whole prefix, which may be a home directory or a project. */
  private static List<Path> partsOf(Path prefix) {
    List<String> parts = new ArrayList<>(List.of("bin", "lib", "lib64", "pyvenv.cfg"));
    if (Files.isDirectory(prefix.resolve("conda-meta"))) {
      parts.add("share");
    }
    return parts.stream().map(prefix::resolve).toList();
  }
}
