package dev.execbench.result;

import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.value.Bytes;
import java.util.List;

/**
 * The long parts of an attempt, which stay on disk until they are asked for. Immutable.
 *
 * @param entries in the order in which they happened
 */
public record Transcript(List<Entry> entries) {
  public static final Transcript EMPTY = new Transcript(List.of());

  public Transcript {
    entries = List.copyOf(entries);
  }

  /** A model call or an attachment. */
  public sealed interface Entry {
    /** The index of the step that it led to: how many steps had been recorded before it. */
    int step();
  }

  /** A request and its reply. */
  public record Call(int step, Request request, Reply reply) implements Entry {}

  /** A text or picture that the task kept, such as {@code answer} or {@code stderr}. */
  public record Attachment(int step, String name, String mediaType, Bytes data) implements Entry {}
}
