package dev.execbench.adapters;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.execbench.adapters.langchain4j.LangChain4jAdapter;
import dev.execbench.adapters.springai.SpringAiAdapter;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.PromptStyle;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;

/** Each live adapter, with the replies of its provider. The bridges wrap real OpenAI clients. */
enum Wire {
  OPENAI,
  COMPLETIONS,
  AZURE,
  DEEPSEEK,
  OPENROUTER,
  ANTHROPIC,
  GEMINI,
  LANGCHAIN4J,
  SPRING_AI;

  static final String KEY = "sk-made-up-4f9a7c21e0b3d5a68c1f";

  ModelAdapter adapter(FakeServer server) {
    ModelOptions.Builder options = server.options().apiKey(KEY);
    return switch (this) {
      case COMPLETIONS -> Models.of("openai:m", options.style(PromptStyle.COMPLETION).build());
      case LANGCHAIN4J ->
          LangChain4jAdapter.of(
              "m",
              dev.langchain4j.model.openai.OpenAiChatModel.builder()
                  .baseUrl(server.url() + "/v1")
                  .apiKey(KEY)
                  .modelName("m")
                  .returnThinking(true)
                  .sendThinking(true)
                  .maxRetries(0)
                  .build(),
              KEY);
      case SPRING_AI ->
          SpringAiAdapter.of(
              "m",
              OpenAiChatModel.builder()
                  .options(
                      OpenAiChatOptions.builder()
                          .baseUrl(server.url() + "/v1")
                          .apiKey(KEY)
                          .model("m")
                          .maxRetries(0)
                          .build())
                  .build(),
              KEY);
      default -> Models.of(name() + ":m", options.build());
    };
  }

  /** A reply of 3 tokens to a prompt of 7. */
  String reply(String text, boolean cutOff) {
    String quoted = TextNode.valueOf(text).toString();
    return switch (this) {
      case ANTHROPIC ->
          """
          {"type": "message", "content": [{"type": "text", "text": %s}], "stop_reason": "%s",
           "usage": {"input_tokens": 7, "output_tokens": 3}}
          """
              .formatted(quoted, cutOff ? "max_tokens" : "end_turn");
      case GEMINI ->
          """
          {"candidates": [{"content": {"parts": [{"text": %s}]}, "finishReason": "%s"}],
           "usageMetadata": {"promptTokenCount": 7, "candidatesTokenCount": 3}}
          """
              .formatted(quoted, cutOff ? "MAX_TOKENS" : "STOP");
      case COMPLETIONS -> choice("\"text\": " + quoted, cutOff ? "length" : "stop");
      default -> chat("\"content\": " + quoted, cutOff ? "length" : "stop");
    };
  }

  /** An OpenAI chat reply whose message has these fields. */
  static String chat(String fields, String finish) {
    return choice("\"message\": {\"role\": \"assistant\", " + fields + "}", finish);
  }

  private static String choice(String fields, String finish) {
    return """
    {"id": "r", "object": "chat.completion", "created": 1, "model": "m",
     "choices": [{"index": 0, %s, "finish_reason": "%s"}],
     "usage": {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}}
    """
        .formatted(fields, finish);
  }

  static String error(String message) {
    return "{\"error\": {\"message\": " + TextNode.valueOf(message) + "}}";
  }
}
