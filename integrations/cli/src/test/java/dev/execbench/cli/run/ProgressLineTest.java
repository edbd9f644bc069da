package dev.execbench.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.cli.Console;
import dev.execbench.model.Usage;
import dev.execbench.result.Progress;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class ProgressLineTest {
  @Test
  void aLogGetsALineEveryHalfMinuteWhoseRateLeavesOutResumedAttempts() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ProgressLine line =
        new ProgressLine(
            new Console(OutputStream.nullOutputStream(), err, false, Map.of()),
            /* grades= */ true,
            LongStream.of(0, 10, 40, 50).map(seconds -> seconds * 1_000_000_000).iterator()::next);
    line.accept(Progress.of(9000, 1000, 1000, 500, 0, Usage.NONE));
    line.accept(Progress.of(9000, 1020, 1000, 500, 0, Usage.NONE));
    line.accept(Progress.of(9000, 1080, 1000, 250, 80, Usage.of(1_000_000, 234)));
    line.accept(Progress.of(9000, 1100, 1000, 250, 80, Usage.NONE));
    assertThat(err.toString(UTF_8))
        .isEqualTo(
            "1,080/9,000  25.0% pass  2.00/s  1:06:00 left  1,000,234 tokens  80 unfinished\n");
  }
}
