package dev.execbench.exec;

import com.google.auto.value.AutoValue;
import com.google.common.collect.ImmutableSortedMap;
import dev.execbench.value.Bytes;
import java.util.Map;

/**
 * What one run of a program gets: its standard input, any files of its own, and its limits.
 * Immutable.
 */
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
    return new AutoValue_Input(stdin, Map.of(), Limits.DEFAULT);
  }

  public abstract Bytes stdin();

  /** Files for this run alone, by relative name. They take the place of the program's. */
  public abstract Map<String, Bytes> files();

  public abstract Limits limits();

  public final Input withLimits(Limits limits) {
    return new AutoValue_Input(stdin(), files(), limits);
  }

  public final Input withFiles(Map<String, Bytes> files) {
    files.keySet().forEach(Program.Builder::checkName);
    return new AutoValue_Input(stdin(), ImmutableSortedMap.copyOf(files), limits());
  }
}
