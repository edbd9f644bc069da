package dev.execbench.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

final class Printed {
  private Printed() {}

  static String by(Runnable gate) {
    PrintStream original = System.out;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    System.setOut(new PrintStream(bytes, true, UTF_8));
    try {
      gate.run();
    } finally {
      System.setOut(original);
    }
    return bytes.toString(UTF_8);
  }
}
