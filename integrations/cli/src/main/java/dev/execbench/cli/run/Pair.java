package dev.execbench.cli.run;

import dev.execbench.error.InputException;

/** An option's value of the form {@code NAME=VALUE}. */
record Pair(String name, String value) {
  static Pair of(String option, String text, String example) {
    int equals = text.indexOf('=');
    if (equals < 0 || text.substring(0, equals).isBlank()) {
      throw new InputException(
          "%s takes NAME=VALUE, such as %s, not '%s'".formatted(option, example, text));
    }
    return new Pair(text.substring(0, equals).strip(), text.substring(equals + 1));
  }
}
