package dev.execbench.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.execbench.adapters.internal.Json;
import dev.execbench.adapters.internal.dialect.AnthropicMessages;
import dev.execbench.adapters.internal.dialect.GeminiContent;
import dev.execbench.adapters.internal.dialect.OpenAiChat;
import dev.execbench.adapters.internal.dialect.OpenAiCompletions;
import dev.execbench.adapters.internal.http.Dialect;
import dev.execbench.error.ModelException;
import dev.execbench.model.Message;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ReplyPropertyTest {
  /** A reply in all four APIs at once. */
  private static final String REPLY =
      """
      {'choices':[{'text':'a','finish_reason':'stop','message':{'content':[{'text':'a'}],
         'refusal':null,'reasoning':'r','reasoning_details':[{'text':'r'}],
         'tool_calls':[{'id':'c','function':{'name':'f','arguments':'{}'}}]}}],
       'content':[{'type':'text','text':'a'},{'type':'thinking','thinking':'r'},
         {'type':'tool_use','id':'c','name':'f','input':{}}],'stop_reason':'end_turn',
       'candidates':[{'finishReason':'STOP','content':{'parts':[{'text':'a','thought':false},
         {'thoughtSignature':'s','functionCall':{'name':'f','args':{}}}]}}],
       'usage':{'prompt_tokens':1,'total_tokens':2,'input_tokens':1,'cache_read_input_tokens':1},
       'usageMetadata':{'promptTokenCount':1,'thoughtsTokenCount':1}}
      """;

  @Provide
  Arbitrary<JsonNode> values() {
    return Arbitraries.of(
            "null", "-1", "1e400", "9223372036854775807", "true", "'x'", "[]", "[null,1]", "{}")
        .map(FakeServer::json);
  }

  @Property(seed = "1", tries = 2000)
  void aReplyOfAnyShapeGivesAReplyOrOurError(
      @ForAll int place, @ForAll int child, @ForAll("values") JsonNode value) {
    JsonNode body = FakeServer.json(REPLY);
    List<JsonNode> parents = new ArrayList<>();
    collect(body, parents);
    JsonNode parent = parents.get(Math.floorMod(place, parents.size()));
    int index = Math.floorMod(child, parent.size());
    if (parent instanceof ObjectNode object) {
      object.set(List.copyOf(object.properties()).get(index).getKey(), value);
    } else {
      ((ArrayNode) parent).set(index, value);
    }

    for (Dialect dialect :
        List.of(
            new OpenAiChat("m", OpenAiChat.Server.OTHER),
            new OpenAiCompletions("m"),
            new AnthropicMessages("m"),
            new GeminiContent("m"))) {
      try {
        Reply reply = dialect.decode(body, Request.chat("?"));
        assertThat(reply.text()).isIn("a", "x", "");
        assertThat(reply.usage().totalTokens()).isNotNegative();
        Request next = Request.chat(List.of(Message.user("?"), reply.toMessage()));
        assertThat(Json.bytes(dialect.encode(next))).isNotEmpty();
      } catch (ModelException e) {
        assertThat(e).hasMessageStartingWith("the reply has no ");
      }
    }
  }

  private static void collect(JsonNode node, List<JsonNode> parents) {
    if (!node.isEmpty()) {
      parents.add(node);
      node.forEach(child -> collect(child, parents));
    }
  }
}
