package dev.execbench.suites.internal;

import dev.execbench.model.PromptStyle;
import dev.execbench.model.Request;
import java.util.List;

/** How one kind of task is put to a chat model and to a base model. */
public final class Prompt {
  private final Template chat;
  private final Template completion;
  private final List<String> stop;
  private final String hash;

  /**
   * Takes the user's template, or else the resources {@code name-chat.txt} and {@code
   * name-completion.txt} beside {@code owner}.
   *
   * @param fields those that a template may use; it must use the first
   * @param stop what ends a base model's reply. A chat model never gets them.
   */
  public Prompt(
      Settings settings, Class<?> owner, String name, List<String> fields, List<String> stop) {
    String forChat = settings.template().orElseGet(() -> Resources.text(owner, name + "-chat.txt"));
    String forCompletion =
        settings.template().orElseGet(() -> Resources.text(owner, name + "-completion.txt"));
    this.chat = new Template(forChat, fields);
    this.completion = new Template(forCompletion, fields);
    this.stop = List.copyOf(stop);
    this.hash = Fingerprint.of(forChat, forCompletion, String.join("\0", stop));
  }

  /** The request, given the fields' values in their order. */
  public Request request(PromptStyle style, String... values) {
    return style == PromptStyle.CHAT
        ? Request.chat(chat.fill(values))
        : Request.completion(completion.fill(values), stop);
  }

  public String hash() {
    return hash;
  }
}
