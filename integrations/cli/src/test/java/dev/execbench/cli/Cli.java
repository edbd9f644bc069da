package dev.execbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Map;

/** What a command line did, when run in the test's own process. */
public record Cli(int status, String out, String err) {
  /** Runs {@code execbench} with no environment variables. Paths and numbers may be passed. */
  public static Cli run(Object... args) {
    return runWith(Map.of(), args);
  }

  public static Cli runWith(Map<String, String> environment, Object... args) {
    return launch(false, environment, args);
  }

  /** Runs as if stderr were a terminal. */
  public static Cli runOnTerminal(Object... args) {
    return launch(true, Map.of(), args);
  }

  private static Cli launch(boolean terminal, Map<String, String> environment, Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(
            new Console(out, err, terminal, environment),
            Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Cli(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Stdout, which must be exactly one JSON value. */
  public JsonNode json() {
    try {
      return new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(out);
    } catch (JsonProcessingException e) {
      throw new AssertionError("Stdout is not one JSON value: " + this, e);
    }
  }
}
