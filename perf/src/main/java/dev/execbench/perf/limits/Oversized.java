package dev.execbench.perf.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/**
 * A command whose input is past a limit.
 *
 * @param cause words that its refusal must hold
 */
record Oversized(String name, String cause, List<String> arguments) {
  private static final int MIB = 1 << 20;
  private static final String TASKS = "grade cruxeval-output --reference --data";
  private static final String ANSWERS = "grade cruxeval-output --starter --answers";
  private static final String STARTER = "grade cruxeval-output --reference --starter";

  /**
   * Writes the files into {@code folder}, where the commands must run.
   *
   * @param provider the URL of a model whose replies are too large
   */
  static List<Oversized> all(Path folder, String provider) throws IOException {
    String open = "{\"task_id\": \"a\", \"completion\": ";
    String task = "{\"id\": \"a\", \"code\": \"def f(): pass\", \"input\": \"\", \"output\": \"";
    write(folder.resolve("large"), open + '"', "x", 65 * MIB, "\"}");
    write(folder.resolve("edge"), open + '"', "x", 64 * MIB, "\"}");
    write(folder.resolve("values"), open + "[", "{},", 10_000_000, "0]}");
    write(folder.resolve("deep"), open, "[", 10_000_000, "");
    write(folder.resolve("digits"), open, "9", 10_000_000, "}");
    write(folder.resolve("long-output"), task + "'", "x", MIB, "'\"}");
    write(folder.resolve("deep-output"), task + "[".repeat(30_000), "]", 30_000, "\"}");
    bomb(folder.resolve("bomb.gz"), open + '"');
    Files.writeString(folder.resolve("small.py"), "pass\n");
    Files.createLink(folder.resolve("large.ipynb"), folder.resolve("large"));
    Path run = Files.createDirectory(folder.resolve("run"));
    Files.createLink(run.resolve("manifest.json"), folder.resolve("large"));
    String live = "run cruxeval-output --starter --model openai:m --base-url " + provider;
    return List.of(
        of("a row of 65 MiB", "limit of 64 MiB", TASKS, "large"),
        of("a row just over 64 MiB", "limit of 64 MiB", ANSWERS, "edge"),
        of("a row of 10 GiB, gzipped", "limit of 64 MiB", ANSWERS, "bomb.gz"),
        of("a row of 10 million values", "1,000,000 values", ANSWERS, "values"),
        of("a row 10 million deep", "500 levels", ANSWERS, "deep"),
        of("a number of 10 million digits", "100000 digits", ANSWERS, "digits"),
        of("an expected output of 1 MiB", "65536 characters", TASKS, "long-output"),
        of("an expected output 30,000 deep", "not a Python literal", TASKS, "deep-output"),
        of("a template of 10 GiB, gzipped", "limit of 1 MiB", STARTER, "--template bomb.gz"),
        of("a source of 65 MiB", "limit of 1 MiB", "exec --language python", "large"),
        of("an input of 65 MiB", "64 MiB", "exec --language python small.py --stdin", "large"),
        of("a notebook of 65 MiB", "64 MiB", "audit cibench --data", "large.ipynb"),
        of("a manifest of 65 MiB", "64 MiB", "score", "run"),
        of("101 repair turns", "from 0 to 100", STARTER, "--repair-turns 101"),
        of("4,097 calls at once", "4096", live, "--concurrency 4097"),
        of("100 million samples of each task", "attempts", live, "--samples 100000000"),
        of(
            "a model's reply of 1 GiB",
            "limit of 16 MiB",
            live,
            "--limit 1 --retries 0 --generate-only"));
  }

  private static Oversized of(String name, String cause, String command, String rest) {
    return new Oversized(name, cause, List.of((command + " " + rest).split(" ")));
  }

  private static void write(Path file, String head, String unit, int count, String tail)
      throws IOException {
    Files.writeString(file, head + unit.repeat(count) + tail);
  }

  /** Members of a gzip file may follow one another, so one small member makes 10 GiB. */
  private static void bomb(Path file, String head) throws IOException {
    byte[] member = gzip("x".repeat(MIB));
    try (OutputStream out = Files.newOutputStream(file)) {
      out.write(gzip(head));
      for (int i = 0; i < 10 << 10; i++) {
        out.write(member);
      }
    }
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
