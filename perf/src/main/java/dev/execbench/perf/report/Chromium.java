package dev.execbench.perf.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium through {@code chromedriver}: the three WebDriver calls that timing needs. */
final class Chromium implements AutoCloseable {
  private static final Pattern STARTED = Pattern.compile("successfully on port (\\d+)");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ObjectMapper json = new ObjectMapper();
  private final Process driver;

  Chromium() throws IOException {
    driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
  }

  /** Loads {@code page} in a new browser, and returns what {@code script} resolves to. */
  JsonNode evaluate(Path page, String script) throws IOException, InterruptedException {
    List<String> flags = new ArrayList<>(List.of("headless", "disable-gpu", "disable-quic"));
    flags.addAll(List.of("disable-component-update", "no-proxy-server", "window-size=1280,1000"));
    flags.add("host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      flags.add("no-sandbox");
    }
    Map<String, ?> wanted =
        Map.of("alwaysMatch", Map.of("goog:chromeOptions", Map.of("args", flags)));
    String sessions = "http://127.0.0.1:" + port() + "/session";
    String session =
        sessions
            + "/"
            + call("POST", sessions, Map.of("capabilities", wanted)).get("sessionId").asText();
    try {
      call("POST", session + "/url", Map.of("url", page.toUri().toString()));
      return call("POST", session + "/execute/sync", Map.of("script", script, "args", List.of()));
    } finally {
      call("DELETE", session, Map.of());
    }
  }

  private String port() throws IOException {
    BufferedReader log = driver.inputReader(UTF_8);
    for (String line = log.readLine(); line != null; line = log.readLine()) {
      Matcher started = STARTED.matcher(line);
      if (started.find()) {
        return started.group(1);
      }
    }
    throw new IOException("chromedriver did not start. Run: scripts/setup browser");
  }

  private JsonNode call(String method, String url, Map<String, ?> body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .timeout(Duration.ofMinutes(2))
            .method(method, HttpRequest.BodyPublishers.ofString(json.writeValueAsString(body)))
            .build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("chromedriver answered " + response.body());
    }
    return json.readTree(response.body()).get("value");
  }

  @Override
  public void close() {
    driver.descendants().forEach(ProcessHandle::destroy);
    driver.destroy();
  }
}
