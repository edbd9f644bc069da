package dev.execbench.adapters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.execbench.adapters.springai.SpringAiAdapter;
import dev.execbench.error.InputException;
import dev.execbench.error.ModelException;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Request;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeysTest {
  private static final String KEY = Wire.KEY;
  private static final Request ASK = Request.chat("Say 8.");

  @AutoClose private final FakeServer server = new FakeServer();

  @Test
  void aKeyStaysHiddenWhereverItWasGiven() {
    server.script(
        call -> FakeServer.reply(401, call.uri() + call.headers().values() + call.body()));
    for (ModelOptions.Builder builder :
        List.of(
            server.options().environment(Map.of("OPENAI_API_KEY", KEY)),
            server.options().header("X-Gateway", KEY),
            server.options().header("Authorization", "Token " + KEY),
            server.options().baseUrl(server.url() + "/v1?code=" + KEY),
            server.options().baseUrl(server.url() + "/" + KEY + "/v1"),
            server.options().baseUrl(server.url().replace("//", "//me:" + KEY + "@")),
            server.options().bodyField("api_key", KEY),
            server.options().bodyField("upstream", "[{\"accessToken\": \"" + KEY + "\"}]"))) {
      ModelOptions options = builder.build();
      ModelAdapter model = Models.of("openai:m", options);
      String trace = Throwables.getStackTraceAsString(catchThrowable(() -> model.generate(ASK)));
      assertThat(trace).contains("HTTP 401", "[redacted]");
      assertThat(trace + options + model + model.id() + model.settings())
          .doesNotContain(KEY.substring(12), "Basic bWU6");
    }
  }

  @Test
  void aUserAndPasswordInTheUrlAreSentAsBasicAuthentication() throws InterruptedException {
    server.answer(200, Wire.OPENAI.reply("8", false));
    String url = server.url().replace("//", "//me:p%40ss@");
    Models.of("openai:m", server.options().baseUrl(url).build()).generate(ASK);
    assertThat(server.last().headers().get("Authorization")).containsExactly("Basic bWU6cEBzcw==");
  }

  @Test
  void aRefusedOptionIsNotQuoted() {
    for (ModelOptions.Builder options :
        List.of(
            server.options().apiKey(KEY + "\n" + KEY),
            server.options().apiKey("“" + KEY + "”"),
            server.options().header("Authorization: Bearer " + KEY, ""),
            server.options().bodyField("auth", "{\"key\": " + KEY),
            server.options().baseUrl(server.url() + "/v1?key=" + KEY + " x"))) {
      InputException error =
          assertThrows(InputException.class, () -> Models.of("openai:m", options.build()));
      assertThat(Throwables.getStackTraceAsString(error)).doesNotContain(KEY);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 303, 307, 308})
  void aRedirectIsNeverFollowed(int status) {
    try (FakeServer other = new FakeServer()) {
      server.answer(status, "", "Location", other.url() + "/v1/messages");
      ModelException error =
          assertThrows(ModelException.class, () -> Wire.ANTHROPIC.adapter(server).generate(ASK));
      assertThat(error.kind()).isEqualTo(ModelException.Kind.FATAL);
      assertThat(error).hasMessageEndingWith("which is never followed; give the final base URL");
      assertThat(other.calls).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"EMPTY", "x", "token", "placeholder", "123456"})
  void aStandInKeyDoesNotChangeAnAnswer(String key) throws InterruptedException {
    String code = "return " + key;
    server.answer(200, Wire.OPENAI.reply(code, false));
    ModelAdapter model = Models.of("openai:m", server.options().apiKey(key).build());
    assertThat(model.generate(ASK).text()).isEqualTo(code);
  }

  @Test
  void aBridgeHidesAKeyThatItWasNotTold() {
    ModelAdapter model =
        SpringAiAdapter.of(
            "m",
            prompt -> {
              throw new IllegalStateException("401 - wrong key " + KEY);
            });
    assertThat(catchThrowable(() -> model.generate(ASK)))
        .hasMessage("m: java.lang.IllegalStateException: 401 - wrong key [redacted]")
        .hasNoCause();
  }
}
