package dev.execbench.adapters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.execbench.error.ModelException;
import dev.execbench.error.ModelException.Kind;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Request;
import dev.execbench.model.Sampling;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
  @AutoClose private final FakeServer server = new FakeServer();

  private ModelException failure() {
    return failure(Wire.OPENAI.adapter(server));
  }

  private static ModelException failure(ModelAdapter model) {
    Sampling sampling = Sampling.builder().maxTokens(1000).build();
    Request request = Request.chat("Say 8.").toBuilder().sampling(sampling).build();
    return assertThrows(ModelException.class, () -> model.generate(request));
  }

  @ParameterizedTest(name = "{2}")
  @CsvFileSource(resources = "errors.txt", delimiter = '|', quoteCharacter = '~')
  void eachProvidersErrorHasItsKind(Kind kind, int status, String what, String body) {
    server.answer(status, body);
    assertThat(failure().kind()).as(what).isEqualTo(kind);
  }

  @Test
  void theMessageNamesTheModelThePlaceAndTheProvidersWordsOnOneLine() {
    server.answer(404, Wire.error("No such\n\u001b[2Jmodel"));
    assertThat(failure())
        .hasMessage("openai:m at %s/v1/chat/completions: HTTP 404: No such [2Jmodel", server.url());
    server.answer(502, "x".repeat(1_000_000));
    assertThat(failure().getMessage()).hasSizeLessThan(1100).endsWith("x...");
  }

  @ParameterizedTest
  @CsvSource({
    "Retry-After, 7, PT7S",
    "Retry-After, 0.25, PT0.25S",
    "retry-after-ms, 1500, PT1.5S",
    "Retry-After, 'Wed, 21 Oct 2015 07:28:00 GMT', PT0S",
    "Retry-After, -3,",
    "Retry-After, 1e999,",
    "Retry-After, soon,"
  })
  void theWaitIsReadFromTheHeaders(String header, String value, Duration wait) {
    server.answer(429, "", header, value);
    assertThat(failure().retryAfter().orElse(null)).isEqualTo(wait);
  }

  @Test
  void theWaitIsReadFromADateOrFromGeminisBody() {
    Instant then = Instant.now().plusSeconds(3600);
    String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(then.atOffset(ZoneOffset.UTC));
    server.answer(503, "", "Retry-After", date);
    assertThat(failure().retryAfter().orElseThrow().toMinutes()).isBetween(50L, 60L);

    server.answer(429, "{\"error\": {\"details\": [{}, {\"retryDelay\": \"36.5s\"}]}}");
    assertThat(failure().retryAfter()).contains(Duration.ofMillis(36_500));
  }

  @Test
  void aLackOfCreditThatComesWithAWaitPasses() {
    server.answer(402, Wire.error("In-flight budget"), "Retry-After", "2");
    assertThat(failure().kind()).isEqualTo(Kind.RATE_LIMITED);
  }

  @Test
  void aBodyThatStallsEndsAtTheTimeout() {
    server.answer(FakeServer.half(Wire.OPENAI.reply("8", false), true));
    ModelException error =
        failure(Models.of("openai:m", server.options().timeout(Duration.ofMillis(300)).build()));
    assertThat(error.kind()).isEqualTo(Kind.TRANSIENT);
    assertThat(error).hasMessageEndingWith("no whole reply within 0.3 s");
  }

  @Test
  void aBodyOverTheLimitIsDropped() {
    server.answer(200, Wire.OPENAI.reply("x".repeat(17 << 20), false));
    assertThat(failure()).hasMessageEndingWith("the reply is over the limit of 16 MiB");
  }

  @Test
  void aServerThatIsDownMayComeBack() {
    ModelAdapter model = Wire.OPENAI.adapter(server);
    server.close();
    ModelException error = failure(model);
    assertThat(error.kind()).isEqualTo(Kind.TRANSIENT);
    assertThat(error).hasMessageEndingWith("cannot connect; is the server running?");
  }
}
