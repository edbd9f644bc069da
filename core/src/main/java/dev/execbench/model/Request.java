package dev.execbench.model;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.Optional;

/**
 * One question for a model: messages, or a raw prompt. A task writes the question; the runner adds
 * the sampling settings, the system prompt and the request's place in the run. Immutable.
 */
@AutoValue
public abstract class Request {
  Request() {}

  /** A conversation of one user message. */
  public static Request chat(String text) {
    return chat(List.of(Message.user(text)));
  }

  public static Request chat(List<Message> messages) {
    return builder().messages(messages).build();
  }

  /** A text for a base model to continue, until it writes one of {@code stop}. */
  public static Request completion(String prompt, List<String> stop) {
    return builder().prompt(prompt).stop(stop).build();
  }

  public static Builder builder() {
    return new AutoValue_Request.Builder()
        .messages(List.of())
        .tools(List.of())
        .stop(List.of())
        .sampling(Sampling.DEFAULT)
        .taskId("")
        .sample(0)
        .call(0);
  }

  /** The conversation so far; empty for a raw prompt. */
  public abstract List<Message> messages();

  public abstract Optional<String> prompt();

  public abstract List<Tool> tools();

  /** Texts that end the reply, matched literally. */
  public abstract List<String> stop();

  public abstract Sampling sampling();

  public abstract String taskId();

  /** Which of the task's samples this is, from 0. */
  public abstract int sample();

  /** Which of the attempt's calls this is, from 0. */
  public abstract int call();

  /** The raw prompt, or the messages' texts with blank lines between them. */
  public final String text() {
    return prompt()
        .orElseGet(() -> messages().stream().map(Message::text).collect(joining("\n\n")));
  }

  public abstract Builder toBuilder();

  /** Builds a {@link Request}. */
  @AutoValue.Builder
  public abstract static class Builder {
    Builder() {}

    public abstract Builder messages(List<Message> messages);

    public abstract Builder prompt(String prompt);

    public abstract Builder tools(List<Tool> tools);

    public abstract Builder stop(List<String> stop);

    public abstract Builder sampling(Sampling sampling);

    public abstract Builder taskId(String id);

    public abstract Builder sample(int index);

    public abstract Builder call(int index);

    abstract Request autoBuild();

    public final Request build() {
      Request given = autoBuild();
      checkArgument(
          given.messages().isEmpty() == given.prompt().isPresent(),
          "A request has either messages or a raw prompt");
      return messages(List.copyOf(given.messages()))
          .tools(List.copyOf(given.tools()))
          .stop(List.copyOf(given.stop()))
          .autoBuild();
    }
  }
}
