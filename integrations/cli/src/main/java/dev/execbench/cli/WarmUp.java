package dev.execbench.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads the classes of the usual commands, so that the launcher can archive them. */
final class WarmUp {
  private WarmUp() {}

  public static void main(String[] args) throws IOException {
    System.exit(run(Console.system()));
  }

  static int run(Console console) throws IOException {
    Path answers = Files.createTempFile("execbench", ".json");
    try {
      Files.writeString(answers, "{\"starter/add-one\": [\"f(4)\", \"f(2 + 2)\", \"f()\"]}");
      String[] grade = {
        "grade", "cruxeval-input", "--starter", "--k=1,2", "--json", "--answers=" + answers
      };
      return Math.max(Main.run(console, grade), Main.run(console, "demo"));
    } finally {
      Files.delete(answers);
    }
  }
}
