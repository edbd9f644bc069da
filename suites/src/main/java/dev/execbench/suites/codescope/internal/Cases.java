package dev.execbench.suites.codescope.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.execbench.data.Row;
import dev.execbench.executors.judge.TestCase;
import dev.execbench.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lists of tests, each an {@code input} and one {@code output} or several that are accepted. */
public final class Cases {
  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  // A tree takes some thirty times its text in memory.
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxTokenCount(1_000_000).build())
                  .build())
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();

  private Cases() {}

  /** The tests in a field: a JSON list, or a string with the list as a Python literal. */
  public static List<TestCase> of(Row row, String key) {
    List<TestCase> tests = parse(text(row, key));
    if (tests.isEmpty()) {
      throw row.error("'" + key + "' is not a list of tests, each with an input and an output");
    }
    return List.copyOf(tests);
  }

  /** The same field as text. */
  public static String text(Row row, String key) {
    return row.value(key) instanceof List ? row.json(key) : row.string(key);
  }

  /** The tests of a list in JSON or Python; none if the text, or any member, is something else. */
  public static List<TestCase> parse(String text) {
    JsonNode list = json(text).or(() -> Value.parse(text).map(Cases::tree)).orElse(JSON.nullNode());
    List<TestCase> tests = new ArrayList<>();
    for (JsonNode test : list) {
      List<String> input = texts(test.path("input"));
      List<String> outputs = texts(test.path("output"));
      if (!list.isArray() || input.isEmpty() || outputs.isEmpty()) {
        return List.of();
      }
      // The data has Windows line ends, which the judges that made it hid from programs.
      tests.add(TestCase.of(String.join("\n", input).replace("\r\n", "\n"), outputs));
    }
    return List.copyOf(tests);
  }

  /** The JSON value that {@code text} starts with. Models leave line breaks in strings. */
  public static Optional<JsonNode> json(String text) {
    try {
      return Optional.of(JSON.readTree(text));
    } catch (JsonProcessingException notJson) {
      return Optional.empty();
    }
  }

  private static List<String> texts(JsonNode node) {
    List<String> texts = new ArrayList<>();
    for (JsonNode member : node.isArray() ? node : List.of(node)) {
      if (!member.isTextual() && !member.isNumber()) {
        return List.of();
      }
      texts.add(member.asText());
    }
    return List.copyOf(texts);
  }

  private static JsonNode tree(Value value) {
    return switch (value.kind()) {
      case STR -> JSON.getNodeFactory().textNode(value.text());
      case INT, FLOAT -> JSON.getNodeFactory().textNode(value.toString());
      case LIST -> JSON.createArrayNode().addAll(value.items().stream().map(Cases::tree).toList());
      case DICT -> {
        var object = JSON.createObjectNode();
        List<Value> items = value.items();
        for (int i = 0; i < items.size(); i += 2) {
          object.set(tree(items.get(i)).asText(), tree(items.get(i + 1)));
        }
        yield object;
      }
      default -> JSON.nullNode();
    };
  }
}
