package dev.execbench.suites.cibench;

import dev.execbench.value.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A task, however it was written down.
 *
 * @param header such as {@code title}, {@code module} and {@code environment}
 * @param setup code that runs before the first step; or empty
 * @param files inputs that each kernel gets a copy of
 * @param mounts inputs that it sees read-only
 */
record Notebook(
    Map<String, String> header,
    String setup,
    List<Exercise> steps,
    Map<String, Bytes> files,
    Map<String, Path> mounts) {

  /**
   * One step.
   *
   * @param code the reference; empty where there is only a target
   * @param type as the author declared it
   * @param target as the author stored it
   */
  record Exercise(
      String question,
      String thought,
      String code,
      String modules,
      Optional<Target.Type> type,
      Optional<Target> target) {
    /** What the model is asked. The libraries are named, since a figure depends on who drew it. */
    String request() {
      return modules.isEmpty()
          ? question
          : question + "\n\nLibraries to use: " + modules.replace("&", ", ");
    }
  }

  Notebook withInputs(Map<String, Bytes> copied, Map<String, Path> mounted) {
    return new Notebook(header, setup, steps, copied, mounted);
  }

  /** The library that it is about, or empty. */
  String module() {
    return Libraries.normal(header.getOrDefault("module", ""));
  }

  boolean needsDeepLearning() {
    return Libraries.importsDeepLearning(setup)
        || steps.stream().anyMatch(step -> Libraries.importsDeepLearning(step.code()));
  }

  /** The Python environment that it asks for. */
  String environment() {
    return header.getOrDefault("environment", needsDeepLearning() ? "notebook-deep" : "notebook");
  }
}
