package dev.execbench.cli.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.cli.Cli;
import org.junit.jupiter.api.Test;

final class ListCommandTest {
  @Test
  void listsSuitesProvidersAndLanguages() {
    assertThat(Cli.run("list").out()).contains("cruxeval-input", "CRUXEval", "anthropic", "python");
    assertThat(Cli.run("list", "--json").json().findValuesAsText("id")).contains("cruxeval-output");
  }
}
