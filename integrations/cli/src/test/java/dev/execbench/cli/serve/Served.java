package dev.execbench.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.execbench.executors.internal.wire.Wire;
import dev.execbench.executors.remote.RemoteExecutors;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;

/** A real server on a free loopback port, in the test's own process. */
final class Served implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final GradingServer server;

  /** An answer's status and body. */
  record Answer(int status, JsonNode json) {
    String error() {
      return status + " " + json.path("error").asText();
    }
  }

  private Served(GradingServer server) {
    this.server = server;
  }

  static Served start(String... options) throws IOException, InterruptedException {
    return startIn(Map.of(), options);
  }

  static Served withToken(String token) throws IOException, InterruptedException {
    return startIn(Map.of(RemoteExecutors.TOKEN_VARIABLE, token));
  }

  static Served startIn(Map<String, String> environment, String... options)
      throws IOException, InterruptedException {
    ServeCommand command = new ServeCommand();
    new CommandLine(command)
        .parseArgs(Stream.concat(Stream.of("--port=0"), Stream.of(options)).toArray(String[]::new));
    return new Served(command.start(environment));
  }

  String url() {
    return server.url();
  }

  Set<String> routes() {
    return server.routes();
  }

  RemoteExecutors.Builder client() {
    return RemoteExecutors.builder(url()).token("");
  }

  Answer post(String path, Object body, String... headers) throws IOException {
    return send("POST " + path, body instanceof byte[] raw ? raw : Wire.write(body), headers);
  }

  Answer get(String path, String... headers) throws IOException {
    return send("GET " + path, new byte[0], headers);
  }

  Answer send(String request, byte[] body, String... headers) throws IOException {
    try (Socket socket = begin(request, body, body.length, headers)) {
      String text = new String(socket.getInputStream().readAllBytes(), UTF_8);
      return new Answer(
          Integer.parseInt(text.substring(9, 12)),
          JSON.readTree(text.substring(text.indexOf("\r\n\r\n"))));
    }
  }

  /** Sends a request with {@code count} bytes of its body. Headers are names and values in turn. */
  Socket begin(String request, byte[] body, int count, String... headers) throws IOException {
    Map<String, String> all = new HashMap<>();
    all.putAll(Map.of("Host", "localhost", "Content-Type", "application/json"));
    all.putAll(Map.of("Connection", "close", "Content-Length", Integer.toString(body.length)));
    for (int i = 0; i < headers.length; i += 2) {
      all.put(headers[i], headers[i + 1]);
    }
    StringBuilder head = new StringBuilder(request + " HTTP/1.1\r\n");
    all.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(url()).getPort());
    socket.setSoTimeout(180_000);
    socket.getOutputStream().write((head + "\r\n").getBytes(UTF_8));
    socket.getOutputStream().write(body, 0, count);
    return socket;
  }

  long health(String figure) throws IOException {
    return get("/health").json().required(figure).asLong();
  }

  void await(String figure, long value) throws Exception {
    eventually(figure + " to be " + value, () -> health(figure) == value);
  }

  static void eventually(String what, Callable<Boolean> condition) throws Exception {
    for (int i = 0; !condition.call(); i++) {
      assertThat(i).as("waiting for " + what).isLessThan(1500);
      Thread.sleep(20);
    }
  }

  @Override
  public void close() {
    server.close();
  }
}
