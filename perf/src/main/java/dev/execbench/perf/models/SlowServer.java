package dev.execbench.perf.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** An OpenAI-compatible server on loopback that answers each request after a fixed time. */
final class SlowServer implements AutoCloseable {
  private final Duration delay;
  private final boolean distinct;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger requests = new AtomicInteger();
  private final AtomicInteger inFlight = new AtomicInteger();
  private final AtomicInteger mostInFlight = new AtomicInteger();

  SlowServer(Duration delay, boolean distinct) throws IOException {
    this.distinct = distinct;
    this.delay = delay;
    // Otherwise the JDK's server holds each body back for the 40 ms of a delayed ACK.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  String baseUrl() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  int requests() {
    return requests.get();
  }

  int mostInFlight() {
    return mostInFlight.get();
  }

  /** Each reply is a Python program that prints 42: one for each prompt, or each request. */
  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
      int prompt = Arrays.hashCode(exchange.getRequestBody().readAllBytes());
      int request = requests.incrementAndGet();
      Uninterruptibles.sleepUninterruptibly(delay);
      byte[] body =
          """
          {"choices": [{"message": {"content": "print(42) # %s"}, "finish_reason": "stop"}],
           "usage": {"prompt_tokens": 250, "completion_tokens": 8}}"""
              .formatted(distinct ? request : prompt)
              .getBytes(UTF_8);
      inFlight.decrementAndGet();
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
