package dev.execbench.testkit;

import static com.google.common.base.Preconditions.checkArgument;

import dev.execbench.error.ModelException;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.PromptStyle;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/**
 * A model that says what a test tells it to, and remembers what it was asked. A request that its
 * script does not cover stops the run. Thread-safe.
 */
public final class ScriptedModel implements ModelAdapter {
  private final String id;
  private final PromptStyle style;
  private final Script script;
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();

  private ScriptedModel(String id, PromptStyle style, Script script) {
    this.id = id;
    this.style = style;
    this.script = script;
  }

  /** Gives one reply to one request. It may throw, as a real model does. */
  public interface Script {
    Reply reply(Request request) throws InterruptedException;
  }

  public static ScriptedModel of(Script script) {
    return new ScriptedModel("scripted", PromptStyle.CHAT, script);
  }

  public static ScriptedModel always(String text) {
    return answering(request -> text);
  }

  public static ScriptedModel answering(Function<Request, String> answer) {
    return of(request -> Reply.of(answer.apply(request)));
  }

  /** Gives each task's first sample the first text, its second the second, and so on. */
  public static ScriptedModel bySample(String... texts) {
    return byIndex("sample", Request::sample, List.of(texts));
  }

  /** Gives each attempt's first call the first text, its second the second, and so on. */
  public static ScriptedModel byTurn(String... texts) {
    return byIndex("turn", Request::call, List.of(texts));
  }

  /** Gives each task the text under its id. */
  public static ScriptedModel byTask(Map<String, String> texts) {
    Map<String, String> copy = Map.copyOf(texts);
    return answering(
        request -> {
          String text = copy.get(request.taskId());
          if (text == null) {
            throw unscripted("task " + request.taskId());
          }
          return text;
        });
  }

  /** A model with this script under another id. */
  public ScriptedModel withId(String id) {
    return new ScriptedModel(id, style, script);
  }

  /** A model with this script that takes prompts of another style. */
  public ScriptedModel withStyle(PromptStyle style) {
    return new ScriptedModel(id, style, script);
  }

  /** Every request so far, in the order in which they came. */
  public List<Request> requests() {
    return List.copyOf(requests);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public PromptStyle style() {
    return style;
  }

  @Override
  public Reply generate(Request request) throws InterruptedException {
    requests.add(request);
    return script.reply(request);
  }

  private static ScriptedModel byIndex(
      String what, Function<Request, Integer> index, List<String> texts) {
    checkArgument(!texts.isEmpty(), "A script needs at least one text");
    return answering(
        request -> {
          int at = index.apply(request);
          if (at >= texts.size()) {
            throw unscripted(what + " " + at);
          }
          return texts.get(at);
        });
  }

  private static ModelException unscripted(String what) {
    return new ModelException(ModelException.Kind.FATAL, "The script has no reply for " + what);
  }
}
