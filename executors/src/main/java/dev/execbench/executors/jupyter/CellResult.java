package dev.execbench.executors.jupyter;

import static java.util.stream.Collectors.joining;

import com.google.auto.value.AutoValue;
import dev.execbench.exec.Status;
import dev.execbench.value.Bytes;
import java.util.List;

/** What happened when a cell ran. Immutable. */
@AutoValue
public abstract class CellResult {
  CellResult() {}

  static CellResult of(Status status, String error, List<Output> outputs, boolean kernelLost) {
    return new AutoValue_CellResult(status, error, List.copyOf(outputs), kernelLost);
  }

  /** The result of a cell that ran well, as a notebook has stored it. */
  public static CellResult stored(List<Output> outputs) {
    return of(Status.OK, "", outputs, false);
  }

  /** {@link Status#OK}, a runtime error, or the limit that stopped the cell. */
  public abstract Status status();

  /** Why it failed, such as {@code NameError: name 'x' is not defined}; or empty. */
  public abstract String error();

  /** In the order in which they came. */
  public abstract List<Output> outputs();

  /** Whether the kernel is gone, with its variables and the files that it wrote. */
  public abstract boolean kernelLost();

  /** All outputs of one kind, joined: a stream's as they came, any others each on its own line. */
  public final String text(Output.Kind kind) {
    boolean stream = kind == Output.Kind.STDOUT || kind == Output.Kind.STDERR;
    return all(kind).stream().map(Bytes::text).collect(joining(stream ? "" : "\n"));
  }

  /** The data of each output of one kind. */
  public final List<Bytes> all(Output.Kind kind) {
    return outputs().stream().filter(output -> output.kind() == kind).map(Output::data).toList();
  }
}
