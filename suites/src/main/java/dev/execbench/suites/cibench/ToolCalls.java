package dev.execbench.suites.cibench;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.execbench.model.Message;
import dev.execbench.model.Reply;
import dev.execbench.model.Tool;
import dev.execbench.model.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The provider's own tool calls. */
final class ToolCalls implements Dialect {
  private static final int MOST_CALLS = 8;
  private static final Tool PYTHON =
      new Tool(
          TOOL,
          "Runs a cell in the notebook's IPython kernel and returns its output.",
          """
          {"type": "object", "required": ["code"],
           "properties": {"code": {"type": "string", "description": "The cell's code."}}}""");

  @Override
  public String instructions() {
    return "tools.txt";
  }

  @Override
  public List<Tool> tools() {
    return List.of(PYTHON);
  }

  @Override
  public Turn read(Reply reply) {
    List<Action> actions = new ArrayList<>();
    List<ToolCall> kept = new ArrayList<>();
    for (ToolCall call : reply.toolCalls()) {
      JsonNode arguments = parse(call.arguments());
      JsonNode code = arguments.path("code");
      String problem = "";
      if (!call.name().equals(TOOL)) {
        problem = "The only tool is python.";
      } else if (!code.isTextual() || code.asText().isBlank()) {
        problem = "The arguments must be a JSON object with the code as a string under \"code\".";
      } else if (actions.size() >= MOST_CALLS) {
        problem = "Only the first " + MOST_CALLS + " calls of a reply are run.";
      }
      // Servers refuse a conversation that holds arguments which they cannot parse.
      ToolCall sound = arguments.isObject() ? call : new ToolCall(call.id(), call.name(), "{}");
      kept.add(sound);
      actions.add(new Action(Optional.of(sound), code.asText(), problem));
    }
    String text = reply.text().isBlank() && kept.isEmpty() ? "(no reply)" : reply.text();
    return new Turn(reply.toBuilder().text(text).toolCalls(kept).build().toMessage(), actions);
  }

  @Override
  public Message answer(Action action, String text) {
    return Message.toolResult(action.call().orElseThrow(), text);
  }

  @Override
  public Reply act(int step, String thought, String code) {
    // Nine letters and digits, the one form of id that every provider takes.
    String id = String.format(Locale.ROOT, "step%05d", step);
    String arguments = Ipynb.JSON.createObjectNode().put("code", code).toString();
    return Reply.builder(thought)
        .toolCalls(List.of(new ToolCall(id, TOOL, arguments)))
        .finish(Reply.Finish.TOOL_CALLS)
        .build();
  }

  private static JsonNode parse(String arguments) {
    try {
      return Ipynb.JSON.readTree(arguments);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }
}
