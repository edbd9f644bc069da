package dev.execbench.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowTest {
  private static Row row(String json) {
    return RowsTest.read(RowsTest.utf8(json)).get(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"task_id", "TASK_ID", "taskId", "TaskID", "Task Id", "task-id"})
  void aKeyIsFoundInAnyCase(String key) {
    assertThat(row("{\"" + key + "\": \"t\"}").string("task_id")).isEqualTo("t");
  }

  @Test
  void keysThatDifferOnlyInCaseAreAmbiguousOnceAskedFor() {
    Row row = row("{\"id\": 1, \"_id\": 2,\n\"Code\": \"a\",\n\"code\": \"b\"}");
    assertThat(row.id("id")).isEqualTo("1");
    assertThatThrownBy(() -> row.string("code"))
        .hasMessage("f:3: the keys \"Code\" and \"code\" differ only in case; keep one");
  }

  @Test
  void gettersGiveTypedValues() {
    Row row =
        row(
            """
            {"s": "x", "whole": 11.0, "big": 123456789012345678901, "nan": NaN, "yes": true,
             "none": null, "texts": ["a"], "rows": [{"k": 2}], "any": {"l": [1, null]}}\
            """);
    assertThat(row.optionalString("s")).contains("x");
    assertThat(row.optionalString("none")).isEmpty();
    assertThat(row.has("none")).isFalse();
    assertThat(row.id("whole")).isEqualTo("11");
    assertThat(row.integer("whole")).isEqualTo(11);
    assertThat(row.value("big")).isEqualTo(new BigInteger("123456789012345678901"));
    assertThat(row.number("nan")).isNaN();
    assertThat(row.json("nan")).isEqualTo("NaN");
    assertThat(row.bool("yes")).isTrue();
    assertThat(row.strings("texts")).containsExactly("a");
    assertThat(row.rows("rows").get(0).integer("k")).isEqualTo(2);
    assertThat(row.row("any").line()).isEqualTo(2);
    assertThat(row.value("any")).isEqualTo(Map.of("l", Arrays.asList(1L, null)));
  }

  @Test
  void aWrongTypeOrMissingKeyIsNamed() {
    Row row = row("\n{\"a\": 1.5, \"b\": [\"x\", null], \"c\": null, \"d\": \"x\\u001b\"}");
    assertThatThrownBy(() -> row.string("a")).hasMessage("f:2: \"a\" must be text, not 1.5");
    assertThatThrownBy(() -> row.id("a"))
        .hasMessage("f:2: \"a\" must be text or a whole number, not 1.5");
    assertThatThrownBy(() -> row.strings("b"))
        .hasMessage("f:2: item 2 of \"b\" must be text, not null");
    assertThatThrownBy(() -> row.row("c")).hasMessage("f:2: \"c\" must be an object, not null");
    assertThatThrownBy(() -> row.bool("d"))
        .hasMessage("f:2: \"d\" must be true or false, not the text \"x\\u001B\"");
    assertThatThrownBy(() -> row.string("e"))
        .hasMessage("f:2: \"e\" is missing; the row has \"a\", \"b\", \"c\", \"d\"");
    assertThatThrownBy(row::key).hasMessage("f:2: expected an object with one key, found 4");
  }
}
