package dev.execbench.executors.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.value.Bytes;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
  private static Optional<String> mismatch(Checker checker, String expected, String actual)
      throws InterruptedException {
    return checker.mismatch(Bytes.EMPTY, Bytes.of(expected), Bytes.of(actual));
  }

  @Test
  void exactSeesEveryByte() throws Exception {
    assertThat(mismatch(Checker.exact(), "a\n", "a\n")).isEmpty();
    assertThat(mismatch(Checker.exact(), "a\n", "a")).contains("the output differs from byte 2");
  }

  @Test
  void linesForgiveOnlyTheirEnds() throws Exception {
    assertThat(mismatch(Checker.lines(), "a b\r\nc\r\n", "a b \nc\n\n")).isEmpty();
    assertThat(mismatch(Checker.lines(), "a\né", "a\n é"))
        .contains("line 2: expected 'é', got ' é'");
    assertThat(mismatch(Checker.lines(), "a\nb", "a\n\nb")).isPresent();
    assertThat(mismatch(Checker.lines(), "a", "")).contains("line 1: expected 'a', got the end");
  }

  @Test
  void tokensForgiveWhiteSpace() throws Exception {
    assertThat(mismatch(Checker.tokens(), "1 2\n3", " 1\t2 3\r\n")).isEmpty();
    assertThat(mismatch(Checker.tokens(), "1", "1 1"))
        .contains("token 2: expected the end, got '1'");
    assertThat(mismatch(Checker.tokens(), "YES", "yes")).isPresent();
  }

  @Test
  void bytesThatAreNotTextStayDifferent() throws Exception {
    Bytes one = Bytes.of(new byte[] {(byte) 0xfe});
    Bytes other = Bytes.of(new byte[] {(byte) 0xff});
    for (Checker checker : List.of(Checker.lines(), Checker.tokens(), Checker.tolerance(1))) {
      assertThat(checker.mismatch(Bytes.EMPTY, one, other)).isPresent();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0.666666667, 0.6666666666666666, true",
    "0.666666667, 0.6667, false",
    "9007199254740993, 9007199254740992, false",
    "1000000007, 1000000008, false",
    "1000000007, 1000000008.0, false",
    "2, 2.0000001, true",
    "2.000, 2, true",
    "1000000000.0, 1.0000005e9, true",
    "0.0, -0.0000009, true",
    "0.0, 0.0000011, false",
    "1.5, nan, false",
    "nan, nan, false",
    "1.5, inf, false",
    "inf, inf, true",
    "1.0, 1d, false",
    "1.0, 0x1p0, false",
    "1.0, 1e999999999, false",
    "word, word, true"
  })
  void tolerance(String expected, String actual, boolean right) throws Exception {
    assertThat(mismatch(Checker.tolerance(1e-6), expected, actual).isEmpty()).isEqualTo(right);
  }

  @Test
  void refusesAToleranceThatMeansNothing() {
    assertThatThrownBy(() -> Checker.tolerance(Double.NaN))
        .hasMessage("The tolerance must be 0 or more, not NaN");
  }

  @ParameterizedTest
  @CsvSource({
    "YES No, yes  NO, true",
    "First, first, false",
    "0.5, 0.5000000000009, true",
    "0.5, 0.500000000002, false",
    "9007199254740993, 9007199254740992, false",
    "7, 007, true",
    "7, nan, true",
    "seven, nan, false",
    "inf, -inf, false",
    "1 2, 1, false",
    "100000000000000000000000000000000000000, 100000000000000000000000000000000000001, false",
    "100000000000000000000000000000000000000000, 100000000000000000000000000000000000000001, true"
  })
  void execEval(String expected, String actual, boolean right) throws Exception {
    assertThat(mismatch(Checker.execEval(), expected, actual).isEmpty()).isEqualTo(right);
  }

  @Property(seed = "1", tries = 2000)
  void whatIsEqualByTokensIsEqualToExecEval(
      @ForAll @StringLength(max = 7) @Chars({'1', '9', '.', 'e', '-', ' ', '\n'}) String expected,
      @ForAll @StringLength(max = 7) @Chars({'1', '9', '.', 'e', '-', ' ', '\n'}) String actual)
      throws Exception {
    boolean tolerant = mismatch(Checker.tolerance(0), expected, actual).isEmpty();
    boolean published = mismatch(Checker.execEval(), expected, actual).isEmpty();
    assertThat(tolerant || mismatch(Checker.tokens(), expected, actual).isPresent()).isTrue();
    assertThat(published || !tolerant).isTrue();
  }
}
