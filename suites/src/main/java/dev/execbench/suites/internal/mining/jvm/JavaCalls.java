package dev.execbench.suites.internal.mining.jvm;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Program;
import dev.execbench.suites.internal.Resources;
import dev.execbench.value.Bytes;
import java.util.Map;

/** Calls a method of a mined program. */
public final class JavaCalls {
  private static final String CALLER = Resources.text(JavaCalls.class, "Call.java.txt");
  private static final Bytes CODEC = Bytes.of(Resources.text(JavaCalls.class, "Codec.java"));

  private JavaCalls() {}

  /** The program that makes {@code call}, whose arguments {@link JavaLiterals} wrote. */
  public static Program program(String code, String call) {
    return Program.builder(CALLER.formatted(call))
        .files(Map.of("Mined.java", Bytes.of(code), "execbench/Codec.java", CODEC))
        .build();
  }

  /** The value that it gave, or {@code raises} and the name of an exception. */
  public static String result(Execution execution) {
    String out = execution.stdout().text();
    return out.substring(out.lastIndexOf('\n') + 1);
  }
}
