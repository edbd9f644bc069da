package dev.execbench.examples.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A paid API on loopback, which wants its key and counts its calls. */
final class Provider implements AutoCloseable {
  static final String KEY = "a-key-of-the-workers-alone";
  private static final byte[] REPLY =
      """
      {"choices": [{"message": {"content": "[ANSWER]True[/ANSWER]"}, "finish_reason": "stop"}],
       "usage": {"prompt_tokens": 7, "completion_tokens": 3}}
      """
          .getBytes(UTF_8);

  final AtomicInteger calls = new AtomicInteger();
  final AtomicInteger slowCalls = new AtomicInteger();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  Provider() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
    server.createContext("/v1/chat/completions", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      if (!("Bearer " + KEY).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
        exchange.sendResponseHeaders(401, -1);
        return;
      }
      calls.incrementAndGet();
      if (body.contains("\"model\":\"slow\"")) {
        slowCalls.incrementAndGet();
        Thread.sleep(2000);
      }
      exchange.sendResponseHeaders(200, REPLY.length);
      exchange.getResponseBody().write(REPLY);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
