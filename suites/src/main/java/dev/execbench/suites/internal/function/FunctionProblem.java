package dev.execbench.suites.internal.function;

import com.google.auto.value.AutoValue;
import dev.execbench.exec.Limits;
import dev.execbench.suites.internal.Fingerprint;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Python function to write, and its tests. */
@AutoValue
public abstract class FunctionProblem {
  FunctionProblem() {}

  public static Builder builder(String id) {
    return new AutoValue_FunctionProblem.Builder()
        .id(id)
        .stub("")
        .testImports("")
        .testsShown(false)
        .tags(Map.of());
  }

  abstract String id();

  /** The values of the prompt's fields, in their order. */
  abstract List<String> fields();

  /** Code that ends in the function's signature, for a reply to continue; or empty. */
  abstract String stub();

  /** All that the tests take from the solution. */
  abstract List<String> names();

  /** Imports that the tests need, and expect the solution to have made. */
  abstract String testImports();

  /** A script that raises an exception unless the solution is right. */
  abstract String tests();

  /** Whether the prompt shows the tests, so that feedback may too. */
  abstract boolean testsShown();

  abstract Optional<String> solution();

  abstract Limits limits();

  abstract Map<String, String> tags();

  final String fingerprint() {
    return Fingerprint.of(
        String.join("\0", fields()),
        String.join(" ", names()),
        testImports(),
        tests(),
        limits().cpuTime() + " " + limits().memoryBytes());
  }

  /** Builds a {@link FunctionProblem}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    abstract Builder id(String id);

    public abstract Builder fields(List<String> values);

    public abstract Builder stub(String stub);

    public abstract Builder names(List<String> names);

    public abstract Builder testImports(String imports);

    public abstract Builder tests(String tests);

    public abstract Builder testsShown(boolean shown);

    public abstract Builder solution(Optional<String> solution);

    public abstract Builder limits(Limits limits);

    public abstract Builder tags(Map<String, String> tags);

    public abstract FunctionProblem build();
  }
}
