package dev.execbench.executors.judge;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.value.AutoValue;
import dev.execbench.value.Bytes;
import java.util.List;

/** A program's standard input, and the outputs of which any one is right. Immutable. */
@AutoValue
public abstract class TestCase {
  TestCase() {}

  public static TestCase of(String input, String expected) {
    return of(input, List.of(expected));
  }

  public static TestCase of(String input, List<String> accepted) {
    return of(Bytes.of(input), accepted.stream().map(Bytes::of).toList());
  }

  public static TestCase of(Bytes input, List<Bytes> accepted) {
    checkArgument(!accepted.isEmpty(), "A test needs an expected output");
    return new AutoValue_TestCase(input, List.copyOf(accepted));
  }

  public abstract Bytes input();

  public abstract List<Bytes> accepted();
}
