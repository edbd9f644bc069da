package dev.execbench.suites.codescope.internal;

import dev.execbench.data.DataSet;
import dev.execbench.data.Row;
import dev.execbench.error.InputException;
import dev.execbench.exec.Limits;
import dev.execbench.model.Sampling;
import dev.execbench.result.Metric;
import dev.execbench.suites.internal.PaperProtocol;
import dev.execbench.suites.internal.Prompt;
import dev.execbench.suites.internal.Settings;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The steps that each of the eight suites takes from its options to a {@link Suite}. */
public final class Assembly {
  private static final String FOLDER =
      "https://raw.githubusercontent.com/WeixiangYAN/CodeScope/148e7e9b9a9a362953c321fce09497d7492116c0/data/";
  private static final Map<String, String> PINNED =
      Map.of(
          "code_smell_data.jsonl",
          "7038eca226861b3befa90ed3603bea52a202718eb936a50640a04b04e26479c9",
          "code_optimization_data.jsonl",
          "a065c47738bd044fa46f0847d1517865122b5d8c46502d8c0d5feee81503c330");
  private static final Limits LIMITS = Limits.builder().cpuTime(Duration.ofSeconds(5)).build();

  private final String id;
  private final String name;
  private final SuiteOptions options;
  private final Settings settings;
  private final Prompt prompt;

  /**
   * Checks the settings and the template.
   *
   * @param fields those of the prompt
   * @param known the suite's settings, beside {@code template}
   */
  public Assembly(String id, SuiteOptions options, List<String> fields, String... known) {
    this.id = id;
    this.name = id.substring(id.indexOf('-') + 1);
    this.options = options;
    List<String> names = Stream.concat(Stream.of(known), Stream.of("template")).sorted().toList();
    for (String given : options.settings().keySet()) {
      if (!names.contains(given)) {
        throw new InputException(
            "%s has no setting '%s'. Its settings are: %s"
                .formatted(id, given, String.join(", ", names)));
      }
    }
    this.settings = new Settings(id, options, known);
    this.prompt = new Prompt(settings, Assembly.class, name, fields, List.of("\n```"));
  }

  public Prompt prompt() {
    return prompt;
  }

  public Limits limits() {
    return settings.limits(LIMITS);
  }

  public int repairTurns() {
    return settings.repairTurns();
  }

  /** The path in a setting; or else what {@code scripts/setup} put at {@code installed}, if any. */
  public Optional<Path> tool(String setting, String installed) {
    String given = options.settings().get(setting);
    if (given != null) {
      if (!Files.exists(Path.of(given))) {
        throw new InputException(
            "The setting " + setting + " names " + given + ", which is absent");
      }
      return Optional.of(Path.of(given).toAbsolutePath());
    }
    return Optional.ofNullable(System.getenv("EXECBENCH_TOOLS"))
        .map(tools -> Path.of(tools, installed).toAbsolutePath())
        .filter(Files::exists);
  }

  /** The tasks, from the user's data, the starter tasks, or the authors' {@code file}. */
  public List<Item> read(String file, Function<Row, Item> toItem) {
    return TaskFile.read(options, Assembly.class, name + ".jsonl", () -> locate(file), toItem);
  }

  public Suite suite(List<Item> items, List<Metric> metrics, double temperature, int samples) {
    Sampling sampling = Sampling.builder().temperature(temperature).build();
    return Suite.builder(id, items)
        .promptHash(prompt.hash())
        .settings(options.settings())
        .metrics(metrics)
        .protocol(new PaperProtocol(k -> sampling, samples, List.of("The prompt is ours.")))
        .build();
  }

  private Path locate(String file) {
    String sha256 = PINNED.get(file);
    if (sha256 == null) {
      throw new InputException(
          "%s needs --data with the authors' data/%s (from WeixiangYAN/CodeScope), or --starter"
              .formatted(id, file));
    }
    return DataSet.of("codescope/" + file, FOLDER + file, sha256).locate();
  }
}
