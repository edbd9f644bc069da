package dev.execbench.adapters.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** How long a provider asks us to wait. */
final class RetryAfter {
  private RetryAfter() {}

  static Optional<Duration> of(HttpHeaders headers, JsonNode error) {
    Optional<String> standard = headers.firstValue("retry-after");
    return headers
        .firstValue("retry-after-ms")
        .flatMap(text -> amount(text, 1))
        .or(() -> standard.flatMap(text -> amount(text, 1000)))
        .or(() -> standard.flatMap(RetryAfter::date).map(then -> until(then, headers)))
        .or(() -> amount(error.findPath("retryDelay").asText().replaceFirst("s$", ""), 1000));
  }

  private static Optional<Duration> amount(String text, int unitMillis) {
    return text.matches("\\d{1,12}(\\.\\d{1,20})?")
        ? Optional.of(Duration.ofMillis((long) Math.ceil(Double.parseDouble(text) * unitMillis)))
        : Optional.empty();
  }

  /** Counts from the server's own clock, which ours may not match. */
  private static Duration until(Instant then, HttpHeaders headers) {
    Instant now = headers.firstValue("date").flatMap(RetryAfter::date).orElseGet(Instant::now);
    return then.isAfter(now) ? Duration.between(now, then) : Duration.ZERO;
  }

  private static Optional<Instant> date(String text) {
    try {
      return Optional.of(DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
