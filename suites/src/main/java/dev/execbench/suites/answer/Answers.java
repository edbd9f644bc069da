package dev.execbench.suites.answer;

import dev.execbench.model.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the answer in what chat and reasoning models really write: fences with any label or none,
 * several blocks, thinking tags, and prose around it all. Nothing here runs or repairs code.
 * Thread-safe; time is linear in the length of the reply.
 */
public final class Answers {
  private static final Pattern THINKING =
      Pattern.compile(
          "(?im)^[ \\t]*+(?:<(?:think|thinking|reasoning)>|\\[(?:think|thought)])"
              + "|(</(?:think|thinking|reasoning)>|\\[/(?:think|thought)])(?![\"'])");

  private Answers() {}

  /**
   * The text after the model's reasoning. A closing tag is enough, since a chat template may have
   * opened it. Reasoning that is never closed hides the rest, up to an {@code [ANSWER]} tag.
   */
  public static String withoutReasoning(String text) {
    int start = 0;
    int opened = -1;
    for (Matcher tag = THINKING.matcher(text); tag.find(); ) {
      if (tag.group(1) != null) {
        start = tag.end();
        opened = -1;
      } else if (opened < 0) {
        opened = tag.start();
      }
    }
    if (opened < 0) {
      return text.substring(start);
    }
    int answer = text.indexOf("[ANSWER]", opened);
    return text.substring(start, opened) + (answer < 0 ? "" : text.substring(answer));
  }

  /**
   * What stands between {@code [TAG]} and {@code [/TAG]}, or {@code <tag>} and {@code </tag>}, in
   * order, after the reasoning. The first opening tag may be missing, since a prompt may end with
   * it. So may the last closing one, since it may be a stop word, unless the token limit ended the
   * reply.
   */
  public static List<String> tagged(Reply reply, String tag) {
    String text = withoutReasoning(reply.text());
    List<String> found = new ArrayList<>();
    int start = 0;
    boolean opened = false;
    for (int at = 0; at < text.length(); at++) {
      char bracket = text.charAt(at);
      boolean closing = text.startsWith("/", at + 1);
      int name = at + (closing ? 2 : 1);
      if ((bracket == '[' || bracket == '<')
          && text.regionMatches(/* ignoreCase= */ bracket == '<', name, tag, 0, tag.length())
          && text.startsWith(bracket == '[' ? "]" : ">", name + tag.length())) {
        if (closing && (opened || start == 0)) {
          found.add(text.substring(start, at));
        }
        opened = !closing;
        start = name + tag.length() + 1;
      }
    }
    if (opened && reply.finish() != Reply.Finish.LENGTH) {
      found.add(text.substring(start));
    }
    return found;
  }

  /** The contents of the fenced blocks, in order. */
  public static List<String> blocks(String text) {
    return Fences.split(text).stream().map(Block::code).toList();
  }

  /** As {@link #code(Reply, String, Predicate)}, where any block may be the answer. */
  public static Optional<String> code(Reply reply, String language) {
    return code(reply, language, code -> true);
  }

  /**
   * The code that a reply gives as its answer: the last block of those whose label fits {@code
   * language} best, preferring one that is {@code wanted}. Without a fence, it is the code between
   * the sentences. A reply that is {@link Reply#extracted()} is its own answer.
   *
   * @param wanted recognizes the answer among drafts and examples, as by the function it defines
   * @return empty if there is no code, or if the token limit cut the answer off
   */
  public static Optional<String> code(Reply reply, String language, Predicate<String> wanted) {
    if (reply.extracted()) {
      return Optional.of(reply.text()).filter(text -> !text.isBlank());
    }
    String text = withoutReasoning(reply.text());
    List<Block> fenced = Fences.split(text);
    List<Block> unfenced = unfenced(text, fenced);
    boolean cutOff = reply.finish() == Reply.Finish.LENGTH;
    Predicate<Block> whole = block -> block.closed() || !cutOff;
    Predicate<Block> fits = block -> wanted.test(block.code());
    Optional<Block> best =
        best(fenced, language, fits.and(whole)).or(() -> best(unfenced, language, fits.and(whole)));
    // In a reply that was cut off, a block that is not the answer is no stand-in for it.
    return best.or(() -> best(fenced, language, block -> !cutOff))
        .or(() -> best(unfenced, language, block -> !cutOff))
        .map(Block::code);
  }

  /**
   * The code with which a base model went on from a prompt: all of it, unless it has fences.
   *
   * @return empty if there is none, or if the token limit cut it off
   */
  public static Optional<String> continuation(Reply reply, String language) {
    if (reply.extracted() || reply.text().contains("```")) {
      return code(reply, language);
    }
    return Optional.of(withoutReasoning(reply.text()))
        .filter(text -> !text.isBlank() && reply.finish() != Reply.Finish.LENGTH);
  }

  /** Code outside fences. Before a first fence that has no label, that fence may be its end. */
  private static List<Block> unfenced(String text, List<Block> fenced) {
    int fence = text.indexOf("```");
    if (!fenced.isEmpty() && (fence < 0 || !fenced.get(0).label().isEmpty())) {
      return List.of();
    }
    List<String> runs = Prose.codeRuns(fenced.isEmpty() ? text : text.substring(0, fence));
    return runs.stream().map(run -> new Block("", run, fence >= 0)).toList();
  }

  private static Optional<Block> best(List<Block> blocks, String language, Predicate<Block> keep) {
    return blocks.stream()
        .filter(keep)
        .reduce(
            (earlier, later) ->
                Labels.rank(earlier.label(), language) > Labels.rank(later.label(), language)
                    ? earlier
                    : later);
  }
}
