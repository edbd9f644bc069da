package dev.execbench.executors.judge;

import static com.google.common.base.Preconditions.checkArgument;

import dev.execbench.value.Bytes;
import java.util.List;

/** A program's standard input, and the outputs of which any one is right. */
public record TestCase(Bytes input, List<Bytes> accepted) {
  public TestCase {
    checkArgument(!accepted.isEmpty(), "A test needs an expected output");
    accepted = List.copyOf(accepted);
  }

  public static TestCase of(String input, String expected) {
    return of(input, List.of(expected));
  }

  public static TestCase of(String input, List<String> accepted) {
    return new TestCase(Bytes.of(input), accepted.stream().map(Bytes::of).toList());
  }
}
