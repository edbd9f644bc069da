package dev.execbench.suites.exe;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.data.Row;
import dev.execbench.data.Rows;
import dev.execbench.task.SuiteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FineTuningTest {
  @TempDir Path temp;

  /** Twenty functions with two tasks each, and a chain of all of them. */
  private SuiteOptions tasks() throws IOException {
    List<String> rows = new ArrayList<>();
    List<String> names = new ArrayList<>();
    String row =
        "{\"id\": \"%s\", \"code\": \"def f(n):\\n    return n * %s + 7\", \"input\": \"%s\","
            + " \"output\": \"%s\", \"functions\": %s}";
    for (int k = 10; k < 30; k++) {
      names.add("\"a.py:f" + k + "\"");
      for (int n = 1; n <= 2; n++) {
        rows.add(row.formatted(k + "-" + n, k, n, n * k + 7, names.subList(k - 10, k - 9)));
      }
    }
    rows.add(row.formatted("chain", 99, 0, 7, names));
    return SuiteOptions.builder().data(Files.write(temp.resolve("tasks.jsonl"), rows)).build();
  }

  private List<String> functions(String file) {
    return Rows.read(temp.resolve(file)).toList().stream()
        .map(row -> row.rows("messages").get(0).string("content"))
        .map(prompt -> prompt.replaceAll("(?s).*n \\* (\\d+).*", "$1"))
        .toList();
  }

  @Test
  void splitsByFunction() throws Exception {
    FineTuning export = FineTuning.of(tasks()).validationShare(0.5);
    FineTuning.Counts counts = export.write(temp);
    List<String> train = functions(FineTuning.TRAIN);

    assertThat(functions(FineTuning.VALIDATION)).isNotEmpty().doesNotContainAnyElementsOf(train);
    assertThat(counts).isEqualTo(FineTuning.Counts.of(train.size(), 40 - train.size(), 0, 1));
    export.seed(1).write(temp);
    assertThat(functions(FineTuning.TRAIN)).isNotEqualTo(train);
  }

  @Test
  void leavesOutWhatATestSetHasUnderOtherNames() throws Exception {
    Path test = Files.writeString(temp.resolve("t.jsonl"), "{\"c\": \"def g(x): return x*11+7\"}");

    assertThat(FineTuning.of(tasks()).validationShare(0).decontaminate(test).write(temp))
        .isEqualTo(FineTuning.Counts.of(38, 0, 3, 0));
    assertThat(functions(FineTuning.TRAIN)).doesNotContain("11", "99");
    Row answer = Rows.read(temp.resolve(FineTuning.TRAIN)).toList().get(0).rows("messages").get(1);
    assertThat(answer.json())
        .isEqualTo(
            "{\"role\":\"assistant\",\"content\":\"[ANSWER]\\nassert f(1) == 17\\n[/ANSWER]\"}");
  }

  @Test
  void readsATestSetsSourceInUtf16() throws Exception {
    Path test = Files.writeString(temp.resolve("t.py"), "def g(x): return x*11+7", UTF_16);

    assertThat(FineTuning.of(tasks()).decontaminate(test).write(temp).contaminated()).isEqualTo(3);
  }

  @Test
  void aChainIsNotCleanUnlessItsFunctionsWereCompared() throws Exception {
    SuiteOptions options = tasks();
    Path file = options.data().orElseThrow();
    Files.write(file, Files.readAllLines(file).subList(2, 41));
    Path test = Files.writeString(temp.resolve("t.py"), "pass");

    assertThat(FineTuning.of(options).validationShare(0).decontaminate(test).write(temp))
        .isEqualTo(FineTuning.Counts.of(38, 0, 1, 0));
  }

  @Test
  void refusesWhatItCannotDo() throws Exception {
    SuiteOptions reasoning = tasks().toBuilder().settings(Map.of("prompt", "cot")).build();
    Path notes = Files.writeString(temp.resolve("notes.txt"), "");

    assertThatThrownBy(() -> FineTuning.of(reasoning))
        .hasMessage("The answers hold no reasoning, so the prompt cannot be cot");
    assertThatThrownBy(() -> FineTuning.of(tasks()).decontaminate(notes).write(temp))
        .hasMessageEndingWith("notes.txt: has no .py or .jsonl files to compare with");
    Path empty = Files.writeString(temp.resolve("empty.jsonl"), "\n");
    assertThatThrownBy(() -> FineTuning.of(tasks()).decontaminate(empty).write(temp))
        .hasMessageEndingWith("empty.jsonl: is empty, so there is nothing to compare with");
  }
}
