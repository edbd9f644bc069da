package dev.execbench.scoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.BigIntegerMath;
import dev.execbench.result.Score;
import java.math.BigDecimal;
import java.math.MathContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassAtKTest {
  @Test
  void refusesFewerSamplesThanK() {
    assertThatThrownBy(() -> PassAtK.of(5).estimate(3, 0))
        .hasMessage("pass@5 needs at least 5 samples, not 3");
    assertThat(PassAtK.of(5).score(Runs.of("+++++", "---")).whyUnavailable())
        .contains("pass@5 needs 5 samples of each task, but t1 has 3");
    assertThat(PassAtK.of(2).estimate(5, 2)).isCloseTo(0.7, within(1e-15));
  }

  @Test
  void refusesImpossibleCounts() {
    assertThatThrownBy(() -> PassAtK.of(0)).hasMessage("pass@k needs k of at least 1, not 0");
    assertThatThrownBy(() -> PassAtK.of(1).estimate(3, 4)).hasMessage("4 of 3 samples cannot pass");
  }

  @Test
  void estimatesEachTaskAndThenAverages() {
    assertThat(PassAtK.of(2).score(Runs.of("++", "--")).value()).isEqualTo(0.5);
  }

  @ParameterizedTest
  @CsvSource({"1,1", "1,5000", "3,100", "5000,10", "40,1000", "9999,2", "0,10000", "1,10000"})
  void equalsExactArithmeticAtTenThousandSamples(int passed, int k) {
    int failed = 10_000 - passed;
    double allFail =
        failed < k
            ? 0
            : new BigDecimal(BigIntegerMath.binomial(failed, k))
                .divide(new BigDecimal(BigIntegerMath.binomial(10_000, k)), MathContext.DECIMAL128)
                .doubleValue();
    assertThat(PassAtK.of(k).estimate(10_000, passed)).isCloseTo(1 - allFail, within(1e-12));
  }

  @Test
  void isUnbiased() {
    double mean = 0;
    for (int c = 0; c <= 10; c++) {
      double ways = BigIntegerMath.binomial(10, c).doubleValue();
      mean += ways * Math.pow(0.3, c) * Math.pow(0.7, 10 - c) * PassAtK.of(4).estimate(10, c);
    }
    assertThat(mean).isCloseTo(1 - Math.pow(0.7, 4), within(1e-12));
  }

  @Test
  void aTaskCountsOnceHoweverManySamplesItHas() {
    assertThat(PassAtK.of(1).score(Runs.of("+++++++++", "-")).value()).isEqualTo(0.5);
    assertThat(PassAtK.of(1).score(Runs.of("++++", "----", "++++")))
        .isEqualTo(PassAtK.of(1).score(Runs.of("+", "-", "+")));
  }

  @Test
  void unfinishedAttemptsAreCountedBesideTheScore() {
    Score score = PassAtK.of(2).score(Runs.of("++?", "+??", "---"));
    assertThat(score.value()).isEqualTo(0.5);
    assertThat(score.n()).isEqualTo(2);
    assertThat(score.unfinished()).isEqualTo(3);
  }

  @Test
  void theIntervalHoldsHoweverUnfinishedAttemptsWouldEnd() {
    String finished = "+".repeat(300) + "-".repeat(100);
    Score score = PassAtK.of(1).score(Runs.single(finished + "?".repeat(100)));
    assertThat(score.value()).isEqualTo(0.75);
    assertThat(score.low())
        .isEqualTo(PassAtK.of(1).score(Runs.single(finished + "-".repeat(100))).low());
    assertThat(score.high())
        .isEqualTo(PassAtK.of(1).score(Runs.single(finished + "+".repeat(100))).high());
  }

  @Test
  void nothingFinishedIsNoScore() {
    assertThat(PassAtK.of(1).score(Runs.of("?", "?")))
        .hasToString(
            "unavailable: no task has enough finished attempts for pass@1; incomplete: 2"
                + " unfinished");
    assertThat(PassAtK.of(1).score(Runs.of()).whyUnavailable())
        .contains("no task has a value for pass@1");
  }

  @Test
  void breaksDownByTag() {
    var scores = PassAtK.of(1).scoreBy("samples", Runs.of("+", "+-", "--"));
    assertThat(scores.get("1").value()).isEqualTo(1);
    assertThat(scores.get("2").value()).isEqualTo(0.25);
  }
}
