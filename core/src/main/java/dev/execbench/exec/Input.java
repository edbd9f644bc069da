package dev.execbench.exec;

import com.google.auto.value.AutoValue;
import dev.execbench.value.Bytes;

/** What one run of a program gets: its standard input and its limits. */
@AutoValue
public abstract class Input {
  Input() {}

  /** No input, and the default limits. */
  public static Input none() {
    return of(Bytes.EMPTY);
  }

  public static Input of(String stdin) {
    return of(Bytes.of(stdin));
  }

  public static Input of(Bytes stdin) {
    return new AutoValue_Input(stdin, Limits.DEFAULT);
  }

  public abstract Bytes stdin();

  public abstract Limits limits();

  public final Input withLimits(Limits limits) {
    return new AutoValue_Input(stdin(), limits);
  }
}
