package dev.execbench.internal.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.execbench.model.Image;
import dev.execbench.model.Message;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.model.Sampling;
import dev.execbench.model.Tool;
import dev.execbench.model.ToolCall;
import dev.execbench.model.Usage;
import dev.execbench.value.Bytes;
import java.io.IOException;
import java.util.Base64;

/** Prompts, replies and their parts. */
final class ModelJson {
  private ModelJson() {}

  static void writePrompt(JsonGenerator out, Request request) throws IOException {
    Json.optional(out, "text", request.prompt());
    Json.objects(out, "messages", request.messages(), ModelJson::writeMessage);
    Json.objects(out, "tools", request.tools(), ModelJson::writeTool);
    Json.strings(out, "stop", request.stop());
  }

  static Request readPrompt(Fields in) {
    Request.Builder request =
        Request.builder()
            .messages(in.objects("messages", ModelJson::readMessage))
            .tools(in.objects("tools", ModelJson::readTool))
            .stop(in.texts("stop"));
    in.optionalText("text").ifPresent(request::prompt);
    return request.build();
  }

  static void writeReply(JsonGenerator out, Reply reply) throws IOException {
    out.writeObjectFieldStart("reply");
    out.writeStringField("text", reply.text());
    Json.unlessEmpty(out, "reasoning", reply.reasoning());
    Json.objects(out, "toolCalls", reply.toolCalls(), ModelJson::writeToolCall);
    Json.constant(out, "finish", reply.finish());
    writeUsage(out, "usage", reply.usage());
    if (reply.replayed()) {
      out.writeBooleanField("replayed", true);
    }
    if (reply.extracted()) {
      out.writeBooleanField("extracted", true);
    }
    Json.optional(out, "providerState", reply.providerState());
    out.writeEndObject();
  }

  static Reply readReply(Fields in) {
    Reply.Builder reply =
        Reply.builder(in.text("text"))
            .reasoning(in.textOrEmpty("reasoning"))
            .toolCalls(in.objects("toolCalls", ModelJson::readToolCall))
            .finish(in.constant("finish", Reply.Finish.values()))
            .usage(readUsage(in, "usage"))
            .replayed(in.flag("replayed"))
            .extracted(in.flag("extracted"));
    in.optionalText("providerState").ifPresent(reply::providerState);
    return reply.build();
  }

  static void writeUsage(JsonGenerator out, String name, Usage usage) throws IOException {
    if (!usage.equals(Usage.NONE)) {
      out.writeObjectFieldStart(name);
      out.writeNumberField("input", usage.inputTokens());
      out.writeNumberField("output", usage.outputTokens());
      out.writeEndObject();
    }
  }

  static Usage readUsage(Fields in, String name) {
    Fields usage = in.object(name);
    return in.has(name) ? Usage.of(usage.integer("input"), usage.integer("output")) : Usage.NONE;
  }

  static void writeSampling(JsonGenerator out, Sampling sampling) throws IOException {
    if (sampling.equals(Sampling.DEFAULT)) {
      return;
    }
    out.writeObjectFieldStart("sampling");
    if (sampling.temperature().isPresent()) {
      out.writeNumberField("temperature", sampling.temperature().get());
    }
    if (sampling.topP().isPresent()) {
      out.writeNumberField("topP", sampling.topP().get());
    }
    if (sampling.maxTokens().isPresent()) {
      out.writeNumberField("maxTokens", sampling.maxTokens().get());
    }
    if (sampling.seed().isPresent()) {
      out.writeNumberField("seed", sampling.seed().get());
    }
    out.writeEndObject();
  }

  static Sampling readSampling(Fields parent) {
    if (!parent.has("sampling")) {
      return Sampling.DEFAULT;
    }
    Fields in = parent.object("sampling");
    Sampling.Builder sampling = Sampling.builder();
    if (in.has("temperature")) {
      sampling.temperature(in.number("temperature"));
    }
    if (in.has("topP")) {
      sampling.topP(in.number("topP"));
    }
    if (in.has("maxTokens")) {
      sampling.maxTokens(in.count("maxTokens"));
    }
    if (in.has("seed")) {
      sampling.seed(in.integer("seed"));
    }
    return sampling.build();
  }

  /** As text where that loses nothing, so that a person can read the file. */
  static void writeData(JsonGenerator out, String mediaType, Bytes data) throws IOException {
    out.writeStringField("mediaType", mediaType);
    String text = mediaType.startsWith("text/") ? data.text() : null;
    if (text != null && Bytes.of(text).equals(data)) {
      out.writeStringField("text", text);
    } else {
      out.writeBinaryField("base64", data.toByteArray());
    }
  }

  static Bytes readData(Fields in) {
    return in.has("text")
        ? Bytes.of(in.text("text"))
        : Bytes.of(Base64.getDecoder().decode(in.text("base64")));
  }

  private static void writeMessage(JsonGenerator out, Message message) throws IOException {
    Json.constant(out, "role", message.role());
    out.writeStringField("text", message.text());
    Json.objects(
        out, "images", message.images(), (o, it) -> writeData(o, it.mediaType(), it.data()));
    Json.objects(out, "toolCalls", message.toolCalls(), ModelJson::writeToolCall);
    if (message.answers().isPresent()) {
      out.writeObjectFieldStart("answers");
      writeToolCall(out, message.answers().get());
      out.writeEndObject();
    }
    Json.optional(out, "providerState", message.providerState());
  }

  private static Message readMessage(Fields in) {
    Message.Builder message =
        Message.builder(in.constant("role", Message.Role.values()), in.text("text"))
            .images(in.objects("images", it -> new Image(it.text("mediaType"), readData(it))))
            .toolCalls(in.objects("toolCalls", ModelJson::readToolCall));
    if (in.has("answers")) {
      message.answers(readToolCall(in.object("answers")));
    }
    in.optionalText("providerState").ifPresent(message::providerState);
    return message.build();
  }

  private static void writeTool(JsonGenerator out, Tool tool) throws IOException {
    out.writeStringField("name", tool.name());
    out.writeStringField("description", tool.description());
    out.writeStringField("parameters", tool.parameters());
  }

  private static Tool readTool(Fields in) {
    return new Tool(in.text("name"), in.text("description"), in.text("parameters"));
  }

  private static void writeToolCall(JsonGenerator out, ToolCall call) throws IOException {
    out.writeStringField("id", call.id());
    out.writeStringField("name", call.name());
    out.writeStringField("arguments", call.arguments());
  }

  private static ToolCall readToolCall(Fields in) {
    return new ToolCall(in.text("id"), in.text("name"), in.text("arguments"));
  }
}
