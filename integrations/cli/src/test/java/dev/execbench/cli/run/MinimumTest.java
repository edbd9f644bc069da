package dev.execbench.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.error.InputException;
import dev.execbench.result.Score;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

final class MinimumTest {
  @Test
  void roundingDoesNotMissAThresholdThatWasMetExactly() {
    Minimum minimum = Minimum.parse("pass@1=80%", List.of());
    assertThat(minimum.shortfall(Score.of(0.7 + 0.1, 0, 1, 10), true)).isEmpty();
    assertThat(minimum.shortfall(Score.of(0.799999, 0, 1, 10), true)).isPresent();
  }

  @Property(tries = 300, seed = "1")
  void anyTextGivesARateOrOurOwnError(
      @ForAll @Chars({'0', '1', '6', '.', '%', '-', 'e', '=', ' '}) @StringLength(max = 5)
          String text) {
    try {
      assertThat(Minimum.parse("pass@1=" + text, List.of()).value()).isBetween(0.0, 1.0);
    } catch (InputException e) {
      assertThat(e).hasMessageContaining("--min");
    }
  }
}
