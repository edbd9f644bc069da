package dev.execbench.adapters.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.execbench.adapters.internal.Failures;
import dev.execbench.error.ModelException;
import dev.execbench.error.ModelException.Kind;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the error in a server's reply. */
final class ErrorReply {
  private ErrorReply() {}

  /** Throws if the reply is an error, which gateways also send with status 200. */
  static void check(HttpResponse<String> response, JsonNode json, int tokenLimit) {
    JsonNode body = json.isArray() ? json.path(0) : json;
    Optional<JsonNode> stated =
        Stream.of(body.path("error"), body.at("/choices/0/error"))
            .filter(node -> !node.isEmpty() || (node.isTextual() && !node.asText().isEmpty()))
            .findFirst();
    int status = response.statusCode();
    if (status / 100 == 2 && stated.isEmpty()) {
      return;
    }
    String head = "HTTP " + status;
    if (status / 100 == 3) {
      throw new ModelException(
          Kind.FATAL, head + ": a redirect, which is never followed; give the final base URL");
    }
    JsonNode error = stated.orElse(body);
    Optional<Duration> wait = RetryAfter.of(response.headers(), error);
    int meant = status / 100 == 2 ? statusWithin(error) : status;
    // OpenRouter's 402 comes with a wait when it is only the calls in flight that hold the credit.
    Kind kind =
        meant == 402 && wait.isPresent()
            ? Kind.RATE_LIMITED
            : Failures.classify(
                meant, error.isMissingNode() ? response.body() : error.toString(), tokenLimit);
    String message = message(error, response.body());
    throw new ModelException(
        kind, message.isBlank() ? head : head + ": " + message, wait.orElse(null), null);
  }

  private static int statusWithin(JsonNode error) {
    int code = error.path("code").asInt();
    if (code >= 400 && code < 600) {
      return code;
    }
    return switch (error.path("type").asText()) {
      case "invalid_request_error" -> 400;
      case "authentication_error" -> 401;
      case "permission_error" -> 403;
      case "not_found_error" -> 404;
      case "rate_limit_error" -> 429;
      default -> 500;
    };
  }

  private static String message(JsonNode error, String body) {
    String text =
        Stream.of(error, error.path("message"), error.path("detail"))
            .filter(JsonNode::isTextual)
            .map(JsonNode::asText)
            .findFirst()
            .orElse(error.isMissingNode() ? body : error.toString());
    // OpenRouter says "Provider returned error", and keeps that provider's words here.
    return (text + " " + error.at("/metadata/raw").asText()).strip();
  }
}
