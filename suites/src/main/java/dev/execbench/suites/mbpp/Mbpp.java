package dev.execbench.suites.mbpp;

import dev.execbench.data.DataSet;
import dev.execbench.error.InputException;
import dev.execbench.error.SetupException;
import dev.execbench.exec.Limits;
import dev.execbench.model.Sampling;
import dev.execbench.scoring.PassAtK;
import dev.execbench.suites.internal.PaperProtocol;
import dev.execbench.suites.internal.Prompt;
import dev.execbench.suites.internal.Settings;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.suites.internal.function.FunctionTask;
import dev.execbench.suites.internal.python.Calls;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * MBPP (Austin et al., 2021): short Python problems, each a sentence and the assertions that its
 * solution must pass. By default it is the test split of the full set: 500 tasks. Thread-safe.
 *
 * <p>Settings: {@code subset} ({@code full} or {@code sanitized}), {@code split} ({@code test},
 * {@code all}, {@code validation}, {@code train} or {@code prompt}), {@code template}, {@code
 * repair-turns} and {@code time-limit}.
 */
public final class Mbpp {
  private static final String ID = "mbpp";

  private static final String FOLDER =
      "https://raw.githubusercontent.com/google-research/google-research/f46ca8374b4cddef97ca4208ad986049d74d296a/";
  private static final DataSet FULL =
      file("mbpp/mbpp.jsonl", "ccf64ceae9c5403bf50a044cb6d505bfd2a2963ee58338ba268fd65beab92a9f");
  private static final DataSet SANITIZED =
      file(
          "mbpp/sanitized-mbpp.json",
          "ca95deaa9a01ef0a6f439f88bcf0dd3db3563d22f22aad6cae04ebb9a8d8c8e9");

  /** The same JSON indented by four spaces, as mirrors keep it. */
  private static final DataSet SANITIZED_INDENTED =
      file(SANITIZED.name(), "7fec016546acaee11dbe14f9f0bb670e59f41919f7b522a59fba34871da78551");

  /** The slowest of the authors' solutions takes several seconds. */
  private static final Limits LIMITS = Limits.builder().cpuTime(Duration.ofSeconds(15)).build();

  private static final List<String> DIFFERENCES =
      List.of(
          "The prompt is ours: one example for a base model and none for a chat model, where the"
              + " authors showed three tasks of the set.");

  private Mbpp() {}

  public static Suite suite() {
    return suite(SuiteOptions.DEFAULT);
  }

  public static Suite suite(SuiteOptions options) {
    Settings settings = new Settings(ID, options, "split", "subset");
    boolean sanitized = settings.choice("subset", "full", "sanitized").equals("sanitized");
    String split = settings.choice("split", "test", "all", "validation", "train", "prompt");
    if (options.settings().containsKey("subset")
        && (options.data().isPresent() || options.starter())) {
      throw new InputException("The setting subset chooses the data: give one of the two");
    }
    Prompt prompt =
        new Prompt(settings, Mbpp.class, "prompt", List.of("prompt", "tests"), List.of("[DONE]"));
    Limits limits = settings.limits(LIMITS);
    int turns = settings.repairTurns();
    List<FunctionTask> tasks =
        TaskFile.read(
                options,
                Mbpp.class,
                sanitized ? Mbpp::locateSanitized : FULL::locate,
                row -> new FunctionTask(MbppRow.problem(row, limits), prompt, turns))
            .stream()
            .filter(task -> split.equals("all") || split.equals(MbppRow.split(task.id())))
            .toList();
    if (tasks.isEmpty()) {
      throw new InputException("No task is in the split " + split + ". For all, set split=all");
    }
    return Suite.builder(ID, tasks)
        .promptHash(prompt.hash())
        .settings(options.settings())
        .languages(Set.of(Calls.PYTHON))
        .metrics(List.of(PassAtK.of(1)))
        .protocol(
            new PaperProtocol(k -> Sampling.builder().temperature(0.5).build(), 80, DIFFERENCES))
        .build();
  }

  private static DataSet file(String name, String sha256) {
    return DataSet.of(name, FOLDER + name, sha256);
  }

  private static Path locateSanitized() {
    Map<String, String> offline = new HashMap<>(System.getenv());
    offline.put("EXECBENCH_OFFLINE", "1");
    try {
      return SANITIZED_INDENTED.locate(offline);
    } catch (SetupException notThere) {
      return SANITIZED.locate();
    }
  }
}
