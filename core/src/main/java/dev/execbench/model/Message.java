package dev.execbench.model;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.Optional;

/** One turn of a conversation. Immutable. */
@AutoValue
public abstract class Message {
  /** Who speaks. */
  public enum Role {
    SYSTEM,
    USER,
    ASSISTANT,
    TOOL
  }

  Message() {}

  public static Message system(String text) {
    return builder(Role.SYSTEM, text).build();
  }

  public static Message user(String text) {
    return builder(Role.USER, text).build();
  }

  public static Message assistant(String text) {
    return builder(Role.ASSISTANT, text).build();
  }

  /** What a tool gave back for {@code call}. */
  public static Message toolResult(ToolCall call, String text) {
    return builder(Role.TOOL, text).answers(call).build();
  }

  public static Builder builder(Role role, String text) {
    return new AutoValue_Message.Builder()
        .role(role)
        .text(text)
        .images(List.of())
        .toolCalls(List.of());
  }

  public abstract Role role();

  public abstract String text();

  public abstract List<Image> images();

  /** The calls that an assistant's turn makes. */
  public abstract List<ToolCall> toolCalls();

  /** The call that a tool's turn answers. */
  public abstract Optional<ToolCall> answers();

  /** See {@link Reply#providerState()}. */
  public abstract Optional<String> providerState();

  /** Builds a {@link Message}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    abstract Builder role(Role role);

    abstract Builder text(String text);

    public abstract Builder images(List<Image> images);

    public abstract Builder toolCalls(List<ToolCall> calls);

    public abstract Builder answers(ToolCall call);

    public abstract Builder providerState(String state);

    abstract Message autoBuild();

    public final Message build() {
      Message given = autoBuild();
      return images(List.copyOf(given.images()))
          .toolCalls(List.copyOf(given.toolCalls()))
          .autoBuild();
    }
  }
}
