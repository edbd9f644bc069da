package dev.execbench.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1                   | 1.0                  | true
          [True, 0]           | [1, -0.0]            | true
          9007199254740993    | 9007199254740992.0   | false
          9007199254740992    | 9007199254740992.0   | true
          1e22                | 10000000000000000000000 | true
          1e23                | 100000000000000000000000 | false
          1+0j                | True                 | true
          [1, 2]              | (1, 2)               | false
          (1)                 | 1                    | true
          {1, 1.0, 2}         | frozenset({2, True}) | true
          {}                  | set()                | false
          {1: 'a', True: 'b'} | {1.0: "b"}           | true
          {1: 23}             | {12: 3}              | false
          'a' "b"             | u'''ab'''            | true
          b'a'                | 'a'                  | false
          b'a'                | bytearray(b'\\x61')  | true
          '\\ud83d\\ude00'    | '\\U0001f600'        | false
          r'\\n'              | '\\\\n'              | true
          float('nan')        | float('nan')         | false
          9007199254740992    | 9007199254740992.0   | true
          9007199254740993    | 9007199254740992.0   | false
          1000000000000000    | 1e15                 | true
          0x1000000000000000000 | 4.722366482869645e21 | true
          1e999               | float('inf')         | true
          [handle('A')]       | [handle('A')]        | false
          raised('A', 'b')    | raised('A', 'b')     | true
          raised('A', 'b')    | ('A', 'b')           | false
          """)
  void comparesAsPythonDoes(String left, String right, boolean equal) {
    assertThat(Value.decode(left).orElseThrow().pythonEquals(Value.decode(right).orElseThrow()))
        .isEqualTo(equal);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "1, 2",
        "0 or True",
        "01",
        "1_",
        "--1",
        "{[1]}",
        "{(1, []): 2}",
        "f'a'",
        "'a' b'c'",
        "'\\N{DASH}'",
        "1 # one",
        "\n1",
        "'a'\n'b'",
        "handle('A')",
        "raised('A', 'b')",
        "[1,,]"
      })
  void leavesWhatIsNotSurelyALiteral(String text) {
    assertThat(Value.parse(text)).isEmpty();
  }

  @Test
  void refusesWhatIsPastItsLimits() {
    assertThat(Value.parse("[".repeat(100) + "]".repeat(100))).isPresent();
    assertThat(Value.parse("[".repeat(101) + "]".repeat(101))).isEmpty();
    assertThat(Value.parse("(".repeat(1_000_000))).isEmpty();
    assertThat(Value.parse("[" + "0,".repeat(Value.MAX_PARTS) + "]")).isEmpty();
    assertThat(Value.parse("9".repeat(4301))).isEmpty();
  }

  @Test
  void carriesHugeIntegersInHexadecimal() {
    Value huge = Value.parse("-0x" + "f".repeat(2_000_001)).orElseThrow();
    assertThat(Value.parse(huge.toString())).contains(huge);
  }

  @Test
  void buildsValues() {
    assertThat(Value.tuple(List.of(Value.of("it's\n"), Value.of(-3))))
        .hasToString("('it\\'s\\n', -3)");
    assertThatIllegalStateException()
        .isThrownBy(() -> Value.of(1).text())
        .withMessage("Not a str, but INT");
  }

  @Property(seed = "1", tries = 300)
  void anyTextCrossesOnOneLine(@ForAll String text) {
    String line = Value.of(text).toString();
    assertThat(line).doesNotContain("\n", "\r");
    assertThat(Value.parse(line).orElseThrow().text()).isEqualTo(text);
  }

  @Property(seed = "2", tries = 3000)
  void anyInputGivesAValueOrNothing(
      @ForAll
          @StringLength(max = 7)
          @Chars({'[', ']', '(', ')', ',', '\'', '\\', '0', '1', 'x', 'e', 'j', '.', '-', '_', 'b'})
          String text) {
    Value.decode(text)
        .ifPresent(value -> assertThat(Value.decode(value.toString())).contains(value));
  }
}
