package dev.execbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Authorization: Bearer abc123def456 failed | Authorization: Bearer [redacted] failed",
        "POST /v1?key=abc123def456&alt=json | POST /v1?key=[redacted]&alt=json",
        "{x-api-key=[abc123def456]} | {x-api-key=[[redacted]]}",
        "?api_key=[redacted]&version=1 | ?api_key=[redacted]&version=1",
        "Wrong key sk-aaaaaaaaaaaaaaaaaaaa. | Wrong key [redacted].",
        "http://me:pw@localhost/v1 | http://[redacted]@localhost/v1",
        "sent from-the-environment | sent [redacted]",
        "Bearer authentication needs an api_key: required | Bearer authentication needs an api_key: required",
        "max_tokens=100000000 in /an/ordinary/folder | max_tokens=100000000 in /an/ordinary/folder"
      })
  void keysGoAndOtherWordsStay(String text, String clean) {
    Map<String, String> environment =
        Map.of("MY_TOKEN", "from-the-environment", "HOME", "/an/ordinary/folder");

    Secrets secrets = new Secrets(List.of(), environment);

    assertThat(secrets.inError(text)).isEqualTo(clean);
    assertThat(secrets.inError(clean)).isEqualTo(clean);
  }
}
