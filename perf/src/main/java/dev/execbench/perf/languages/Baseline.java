package dev.execbench.perf.languages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Works as ExecEval does, with its flags: a cold compiler, then a fresh process for each test. It
 * has no sandbox, no limits and no monitor, and it goes past version managers' shims.
 */
final class Baseline {
  private final Path folder;
  private final String file;
  private final List<String> compile;
  private final List<String> run;

  private Baseline(Path folder, String file, List<String> compile, List<String> run) {
    this.folder = folder;
    this.file = file;
    this.compile = compile;
    this.run = run;
  }

  static Baseline of(String language, Path folder) throws IOException, InterruptedException {
    String jdk = System.getProperty("java.home") + "/bin/";
    List<String> commands =
        switch (language) {
          case "c" -> List.of("a.c", "gcc -O2 -s -static a.c -o a -lm", "./a");
          case "cpp" -> List.of("a.cpp", "g++ -std=c++17 -O2 -s -static a.cpp -o a", "./a");
          case "csharp" -> List.of("a.cs", "mcs -optimize+ a.cs", "mono a.exe");
          case "d" -> List.of("a.d", "ldc2 -O2 a.d", "./a");
          case "delphi" -> List.of("a.pas", "fpc -Mdelphi -O2 a.pas", "./a");
          case "go" -> List.of("a.go", "go build -o a a.go", "./a");
          case "java" -> List.of("Main.java", "@javac -nowarn Main.java", "@java -Xmx2g Main");
          case "javascript" -> List.of("a.js", "node --check a.js", "node a.js");
          case "kotlin" ->
              List.of(
                  "a.kt", "@ -nowarn -include-runtime a.kt -d a.jar", "@java -Xmx2g -jar a.jar");
          case "perl" -> List.of("a.pl", "perl -c a.pl", "perl a.pl");
          case "php" -> List.of("a.php", "php -l a.php", "php a.php");
          case "python" -> List.of("a.py", "@ -W ignore -m py_compile a.py", "@ -OO -s -S a.py");
          case "ruby" -> List.of("a.rb", "ruby -c a.rb", "ruby a.rb");
          case "rust" -> List.of("a.rs", "rustc --edition 2021 -O a.rs", "./a");
          default -> throw new IllegalArgumentException("No baseline for " + language);
        };
    String tool = language.equals("python") ? python(folder) : kotlinc();
    return new Baseline(
        folder,
        commands.get(0),
        words(commands.get(1), jdk, tool),
        words(commands.get(2), jdk, tool));
  }

  /** A first word of @ stands for {@code tool}, and @name for that command of the JDK. */
  private static List<String> words(String command, String jdk, String tool) {
    List<String> words = new ArrayList<>(Splitter.on(' ').splitToList(command));
    words.set(0, words.get(0).equals("@") ? tool : words.get(0).replace("@", jdk));
    return words;
  }

  private static String python(Path folder) throws IOException, InterruptedException {
    String python = System.getenv().getOrDefault("EXECBENCH_PYTHON", "python3");
    return start(folder, List.of(python, "-c", "import sys; print(sys.executable)"), "").strip();
  }

  private static String kotlinc() {
    String tools = System.getenv().getOrDefault("EXECBENCH_TOOLS", "");
    Path installed = Path.of(tools, "kotlin/libexec/kotlin/bin/kotlinc");
    return Files.exists(installed) ? installed.toAbsolutePath().toString() : "kotlinc";
  }

  void compile(String source) throws IOException, InterruptedException {
    Files.writeString(folder.resolve(file), source);
    start(folder, compile, "");
  }

  String run(String input) throws IOException, InterruptedException {
    return start(folder, run, input);
  }

  private static String start(Path folder, List<String> command, String input)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    // Some of a user's variables, such as NODE_EXTRA_CA_CERTS, would slow the baseline alone.
    builder.environment().keySet().removeIf(name -> !name.matches("PATH|HOME|\\w+_(HOME|ROOT)"));
    builder.environment().put("LANG", "C.UTF-8");
    Process process = builder.redirectErrorStream(true).start();
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command + " failed: " + output);
    }
    return output;
  }
}
