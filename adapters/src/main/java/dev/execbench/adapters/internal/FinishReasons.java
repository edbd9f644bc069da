package dev.execbench.adapters.internal;

import dev.execbench.error.ModelException;
import dev.execbench.model.Reply.Finish;
import java.util.Locale;

/** Every provider's words for why a reply ended. They do not clash, and gateways mix them. */
public final class FinishReasons {
  private FinishReasons() {}

  /** Throws for a reason that says the server broke off: half a reply must not be graded. */
  public static Finish of(String reason) {
    return switch (reason.toLowerCase(Locale.ROOT)) {
      case "stop", "end_turn", "stop_sequence", "eos", "eos_token" -> Finish.STOP;
      case "length", "max_tokens", "model_length", "model_context_window_exceeded" -> Finish.LENGTH;
      case "tool_calls", "function_call", "tool_use", "tool_execution" -> Finish.TOOL_CALLS;
      case "content_filter",
          "refusal",
          "safety",
          "recitation",
          "language",
          "blocklist",
          "prohibited_content",
          "spii",
          "image_safety",
          "model_armor" ->
          Finish.FILTERED;
      case "error", "abort", "insufficient_system_resource", "malformed_response" ->
          throw new ModelException(
              ModelException.Kind.TRANSIENT, "the server broke off its reply (" + reason + ")");
      default -> Finish.OTHER;
    };
  }
}
