package dev.execbench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import com.sun.net.httpserver.HttpServer;
import dev.execbench.error.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataSetTest {
  private static final String CONTENT = "{\"id\": 1}\n";
  private static final String SHA256 = Hashing.sha256().hashString(CONTENT, UTF_8).toString();

  private final AtomicInteger requests = new AtomicInteger();
  private final Map<String, String> environment = new HashMap<>();
  private HttpServer server;
  @TempDir Path home;

  @BeforeEach
  void serve() throws IOException {
    environment.put("HOME", home.toString());
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          String path = exchange.getRequestURI().getPath();
          byte[] body =
              (path.equals("/other") ? CONTENT.replace('1', '2') : CONTENT).getBytes(UTF_8);
          exchange.sendResponseHeaders(path.equals("/gone") ? 404 : 200, body.length);
          exchange.getResponseBody().write(body, 0, path.equals("/torn") ? 4 : body.length);
          exchange.getResponseBody().flush();
          exchange.getResponseBody().close();
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private DataSet at(String path) {
    return DataSet.of(
        "set/a.jsonl", "http://127.0.0.1:" + server.getAddress().getPort() + path, SHA256);
  }

  private Path cached() {
    return home.resolve(".cache/execbench/data/set/a.jsonl");
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(home)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void downloadsOnceAndAgainIfTheCacheIsDamaged() throws IOException {
    assertThat(at("/good").locate(environment)).isEqualTo(cached()).hasContent(CONTENT);
    at("/good").locate(environment);
    assertThat(requests).hasValue(1);
    Files.writeString(cached(), "damaged");
    assertThat(at("/good").locate(environment)).hasContent(CONTENT);
  }

  @Test
  void manyCallersAtOnceLeaveOneWholeFile() throws IOException {
    assertThat(IntStream.range(0, 8).parallel().mapToObj(i -> at("/good").locate(environment)))
        .allSatisfy(file -> assertThat(file).hasContent(CONTENT));
    assertThat(files()).containsExactly(cached());
  }

  @ParameterizedTest
  @CsvSource({
    "/other, what arrived has SHA-256",
    "/torn, it broke off after 4 of 10 bytes",
    "/gone, the server answered HTTP 404"
  })
  void aBadDownloadNeverReachesTheCache(String path, String cause) throws IOException {
    assertThatThrownBy(() -> at(path).locate(environment))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith("Cannot download set/a.jsonl: " + cause)
        .hasMessageEndingWith("save it as " + cached() + ".");
    assertThat(files()).isEmpty();
  }

  @Test
  void offlineTheMessageSaysWhichFileToPutWhere() throws IOException {
    environment.put("EXECBENCH_OFFLINE", "1");
    environment.put("EXECBENCH_DATA", home.resolve("data").toString());
    Path place = home.resolve("data/set/a.jsonl");
    DataSet data = at("/good");
    assertThatThrownBy(() -> data.locate(environment))
        .hasMessage(
            "Cannot download set/a.jsonl: EXECBENCH_OFFLINE is set. Get %s (SHA-256 %s) and save it as %s.",
            data.url(), SHA256, place);

    Files.createDirectories(place.getParent());
    Files.writeString(place, CONTENT);
    assertThat(data.locate(environment)).isEqualTo(place);

    Files.writeString(place, "edited");
    assertThatThrownBy(() -> data.locate(environment))
        .hasMessageStartingWith(place + " has SHA-256 ")
        .hasMessageContaining("not " + SHA256);
    assertThat(requests).hasValue(0);
  }

  @Test
  void variablesMoveTheCache() {
    environment.put("XDG_CACHE_HOME", home.resolve("xdg").toString());
    assertThat(at("/good").locate(environment)).startsWith(home.resolve("xdg/execbench"));
    environment.put("EXECBENCH_CACHE", home.resolve("own").toString());
    assertThat(at("/good").locate(environment)).startsWith(home.resolve("own"));
  }

  @Test
  void aNameStaysInsideTheCache() {
    assertThatThrownBy(() -> DataSet.of("a/../../b", at("/good").url().toString(), SHA256))
        .hasMessage("not a plain relative path: a/../../b");
  }
}
