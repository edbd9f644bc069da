package dev.execbench.scoring;

import static dev.execbench.scoring.Runs.attempt;
import static dev.execbench.scoring.Runs.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.result.Reason;
import dev.execbench.result.Score;
import dev.execbench.result.Step;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumericAccuracyTest {
  private static final NumericAccuracy METRIC = NumericAccuracy.of();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5           | 5.0
          5           | The mean is 5.
          5           | 平均值是5
          1234567.5   | 1,234,567.5
          1000000     | 1_000_000
          1200        | 1.2E+3
          0.85        | 85%
          85 %        | .85
          0.5         | np.float64(0.5)
          0.5         | tensor(0.5000)
          0.25        | F1: 0.25
          -3          | −3
          -1200       | -$1,200.00
          0.666666667 | 0.6666666666666666
          0           | -1e-12
          nan         | np.float64(nan)
          -inf        | -Infinity
          """)
  void matches(String expected, String actual) {
    assertThat(METRIC.matches(expected, actual)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5                | 15
          5                | -5
          5                | 0.5
          5                | 4 5 6
          5                | 5j
          5                | x.5
          64               | np.float64(1.5)
          85               | 85%
          15               | 1,5
          123              | 0,123
          1.2              | 1.2.3
          0.666666667      | 0.6667
          1000000007       | 1000000008
          9007199254740993 | 9007199254740992
          0                | nan
          inf              | -inf
          inf              | information
          1                | 1e999999999999
          0                | ''
          """)
  void doesNotMatch(String expected, String actual) {
    assertThat(METRIC.matches(expected, actual)).isFalse();
  }

  @Test
  void eachToleranceHasItsEffectUpToItsEdge() {
    assertThat(NumericAccuracy.within(0.1, 0).matches("0.3", "0.4")).isTrue();
    assertThat(NumericAccuracy.within(0.1, 0).matches("0.3", "0.4001")).isFalse();
    assertThat(NumericAccuracy.within(0, 0.05).matches("-200", "-210")).isTrue();
    assertThat(NumericAccuracy.within(0, 0.05).matches("-200", "-211")).isFalse();
    assertThatThrownBy(() -> NumericAccuracy.within(-1, 0))
        .hasMessage("Tolerances must be finite and at least 0, not -1.0 and 0.0");
  }

  @Test
  void countsOnlyStepsThatExpectANumber() {
    Step right = Step.builder("cell").expected("np.int64(5)").actual("5").build();
    Step silent = Step.builder("cell").expected("7").build();
    Step text = Step.builder("cell").expected("[5]").actual("[5]").build();
    Score score =
        METRIC.score(
            Runs.of(
                List.of(
                    task("a", attempt(Reason.WRONG_ANSWER, right, silent, text)),
                    task("b", attempt(Reason.PASSED, right), attempt(Reason.NO_ANSWER)),
                    task("c", attempt(Reason.PASSED, text)))));
    assertThat(score.value()).isEqualTo(0.5);
    assertThat(score.n()).isEqualTo(2);
    assertThat(METRIC.score(Runs.of("+")).whyUnavailable())
        .contains("no task has a value for numeric-accuracy");
  }

  @Test
  void silenceCannotRaiseTheScore() {
    Step right = Step.builder("check").expected("5").actual("5").build();
    Score score =
        METRIC.score(
            Runs.of(
                List.of(
                    task("a", attempt(Reason.PASSED, right)), task("b", attempt(Reason.CUT_OFF)))));
    assertThat(score.whyUnavailable())
        .contains("b got no answer and does not record whether it expects a number");
  }

  @Property(seed = "1", tries = 5000)
  void anyTextIsReadOrPassedOver(
      @ForAll
          @CharRange(from = '0', to = '3')
          @Chars({'.', ',', '_', 'e', '-', '+', '%', ' ', '$', ')'})
          @StringLength(max = 9)
          String text) {
    assertThat(METRIC.matches(text, text)).isEqualTo(PrintedNumber.within(text).isPresent());
    PrintedNumber.alone(text)
        .ifPresent(number -> assertThat(PrintedNumber.within(text)).contains(number));
  }

  @Property(seed = "1")
  void readsWhatJavaPrints(@ForAll double number) {
    assertThat(PrintedNumber.alone(Double.toString(number)).orElseThrow().value().doubleValue())
        .isEqualTo(number);
  }
}
