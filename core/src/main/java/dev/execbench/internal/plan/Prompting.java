package dev.execbench.internal.plan;

import dev.execbench.model.Message;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.model.Sampling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the runner adds to a task's request, and takes from the reply. */
public record Prompting(Sampling sampling, Optional<String> systemPrompt) {
  public Request withSystemPrompt(Request request) {
    if (systemPrompt.isEmpty()) {
      return request;
    }
    return request.prompt().isPresent()
        ? request.toBuilder().prompt(systemPrompt.get() + "\n\n" + request.prompt().get()).build()
        : request.toBuilder().messages(withSystem(systemPrompt.get(), request.messages())).build();
  }

  /** Adds the request's place and sampling. A task's own setting stands unless the run has one. */
  public Request place(Request request, String taskId, int sample, int call) {
    Request.Builder placed = request.toBuilder().taskId(taskId).sample(sample).call(call);
    if (!sampling.equals(Sampling.DEFAULT) || request.sampling().seed().isPresent()) {
      Sampling.Builder merged = request.sampling().toBuilder();
      sampling.temperature().ifPresent(merged::temperature);
      sampling.topP().ifPresent(merged::topP);
      sampling.maxTokens().ifPresent(merged::maxTokens);
      sampling.seed().or(request.sampling()::seed).ifPresent(seed -> merged.seed(seed + sample));
      placed.sampling(merged.build());
    }
    return placed.build();
  }

  /** A completion up to its first stop word, in case the server let one through. */
  public static Reply stop(Request request, Reply reply) {
    if (request.prompt().isEmpty() || reply.extracted()) {
      return reply;
    }
    String text = reply.text();
    int end = text.length();
    for (String word : request.stop()) {
      int at = word.isEmpty() ? -1 : text.indexOf(word);
      if (at >= 0) {
        end = Math.min(end, at);
      }
    }
    return end == text.length()
        ? reply
        : reply.toBuilder().text(text.substring(0, end)).finish(Reply.Finish.STOP).build();
  }

  /** Joined into one message, because many chat templates refuse a second system turn. */
  private static List<Message> withSystem(String text, List<Message> messages) {
    List<Message> all = new ArrayList<>(messages);
    if (all.get(0).role() == Message.Role.SYSTEM) {
      all.set(0, Message.system(text + "\n\n" + all.get(0).text()));
    } else {
      all.add(0, Message.system(text));
    }
    return all;
  }
}
