package dev.execbench.suites.internal;

import dev.execbench.error.InputException;
import dev.execbench.exec.Limits;
import dev.execbench.task.SuiteOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A suite's settings, checked. Every suite has {@code repair-turns}, {@code template} and {@code
 * time-limit}.
 */
public final class Settings {
  private static final int MAX_REPAIR_TURNS = 100;

  private final Map<String, String> values;

  /** Refuses any setting but the common ones and {@code own}. */
  public Settings(String suite, SuiteOptions options, String... own) {
    values = options.settings();
    SortedSet<String> known = new TreeSet<>(List.of(own));
    known.addAll(List.of("repair-turns", "template", "time-limit"));
    for (String name : values.keySet()) {
      if (!known.contains(name)) {
        throw new InputException(
            "%s has no setting '%s'. Its settings are: %s"
                .formatted(suite, name, String.join(", ", known)));
      }
    }
    if (values.containsKey("template") && values.containsKey("prompt")) {
      throw new InputException("The setting template replaces the prompt: give one of the two");
    }
  }

  /** The setting {@code name}, which must be one of {@code choices}; by default the first. */
  public String choice(String name, String... choices) {
    String value = values.getOrDefault(name, choices[0]);
    if (!List.of(choices).contains(value)) {
      throw new InputException(
          "The setting %s must be one of %s, not '%s'"
              .formatted(name, String.join(", ", choices), value));
    }
    return value;
  }

  /** Whether the model is asked to reason before it answers. */
  public boolean chainOfThought() {
    return choice("prompt", "direct", "cot").equals("cot");
  }

  public int repairTurns() {
    String value = values.getOrDefault("repair-turns", "0");
    if (!value.matches("[0-9]{1,3}") || Integer.parseInt(value) > MAX_REPAIR_TURNS) {
      throw new InputException(
          "The setting repair-turns must be a whole number from 0 to %s, not '%s'"
              .formatted(MAX_REPAIR_TURNS, value));
    }
    return Integer.parseInt(value);
  }

  /** {@code defaults}, with the CPU seconds of the setting {@code time-limit} if it is given. */
  public Limits limits(Limits defaults) {
    String value = values.get("time-limit");
    if (value == null) {
      return defaults;
    }
    double seconds = value.matches("[0-9]*\\.?[0-9]+") ? Double.parseDouble(value) : 0;
    if (seconds < 0.01 || seconds > 3600) {
      throw new InputException(
          "The setting time-limit must be from 0.01 to 3600 seconds, not '" + value + "'");
    }
    return defaults.toBuilder().cpuTime(Duration.ofMillis(Math.round(seconds * 1000))).build();
  }

  Optional<String> template() {
    return Optional.ofNullable(values.get("template"));
  }
}
