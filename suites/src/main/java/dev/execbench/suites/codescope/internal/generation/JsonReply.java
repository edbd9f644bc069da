package dev.execbench.suites.codescope.internal.generation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.execbench.model.Reply;
import dev.execbench.suites.answer.Answers;
import dev.execbench.suites.codescope.internal.Cases;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A reply to one of the authors' prompts, which ask for a program inside a JSON object. */
final class JsonReply {
  private static final Pattern CODE =
      Pattern.compile("\"(?:target code|optimized_code)\"\\s*+:\\s*+(?=\"|`(?!``))");
  private static final Pattern VERSION =
      Pattern.compile("\"version\"\\s*+:\\s*+\"([^\"\\n]{0,80})\"");
  private static final Pattern WELL_FORMED =
      Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"\\s*+(?:[,}]|\\z)");

  private JsonReply() {}

  /** The program in the last such field. */
  static Optional<String> code(Reply reply) {
    String text = Answers.withoutReasoning(reply.text());
    int last = CODE.matcher(text).results().mapToInt(MatchResult::end).max().orElse(-1);
    if (reply.extracted() || last < 0) {
      return Optional.empty();
    }
    String value = text.substring(last);
    Optional<String> decoded =
        WELL_FORMED.matcher(value).lookingAt()
            ? Cases.json(value).map(JsonNode::asText)
            : Optional.empty();
    return decoded.or(() -> pasted(value)).filter(code -> !code.isBlank());
  }

  /** The version of the language that the reply says it is in. */
  static Optional<String> version(Reply reply) {
    return VERSION.matcher(reply.text()).results().map(found -> found.group(1)).findFirst();
  }

  /** Models often paste a program between quotes, with its line breaks and its own quotes. */
  private static Optional<String> pasted(String value) {
    String quote = value.startsWith("\"\"\"") ? "\"\"\"" : value.substring(0, 1);
    int end = value.lastIndexOf(quote, value.lastIndexOf('}'));
    if (end < quote.length()) {
      return Optional.empty();
    }
    String code = value.substring(quote.length(), end);
    return Optional.of(code.replace("\\\"", "\"").replace("\\\\n", "\\n").replace("\\\\t", "\\t"));
  }
}
