package dev.execbench.suites.cibench;

import com.google.common.base.CharMatcher;
import dev.execbench.model.Message;
import dev.execbench.model.Reply;
import dev.execbench.model.Tool;
import dev.execbench.suites.answer.Answers;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text protocol of Yao et al. (2023): Thought, Action, Action Input, Final Answer. */
final class ReAct implements Dialect {
  static final String OBSERVATION = "Observation:";

  private static final Pattern ACTION = label("Action");
  private static final Pattern INPUT = label("Action Input");
  private static final Pattern FINAL = label("Final Answer");
  private static final Pattern AFTER = label("(?:Observation|Final Answer|Thought|Action)");
  private static final Pattern TICKS = Pattern.compile("`++");
  private static final Pattern FENCE = Pattern.compile("\\s*+(`{3,}+)");

  /** The second is the name in the authors' prompt. */
  private static final Pattern NAME =
      Pattern.compile("(?i)\\W*+(?:python|IPythonInterpreter)\\W*+");

  private static final String FORM =
      " Write a line 'Action: python', then 'Action Input:' and one fenced block of code.";

  @Override
  public String instructions() {
    return "react.txt";
  }

  @Override
  public List<Tool> tools() {
    return List.of();
  }

  @Override
  public Turn read(Reply reply) {
    String text = Answers.withoutReasoning(reply.text()).strip();
    Matcher action = ACTION.matcher(text);
    if (!action.find()) {
      return FINAL.matcher(text).find()
          ? new Turn(Message.assistant(text), List.of())
          : malformed(text, "The reply has neither an action nor a final answer.");
    }
    Matcher input = INPUT.matcher(text);
    if (!input.find(action.end())) {
      return malformed(text, "The action has no input.");
    }
    if (!NAME.matcher(text.substring(action.end(), input.start())).matches()) {
      return malformed(text, "The only action is python.");
    }
    // What follows the code is an observation that the model made up.
    String rest = text.substring(input.end());
    Matcher opening = FENCE.matcher(rest);
    int fence = opening.lookingAt() ? rest.indexOf("\n" + opening.group(1), opening.end()) : 0;
    Matcher after = AFTER.matcher(rest);
    String given = fence >= 0 && after.find(fence) ? rest.substring(0, after.start()) : rest;
    String code = Answers.blocks(given.strip()).stream().findFirst().orElse(given.strip());
    String kept = (text.substring(0, input.end()) + given).strip();
    if (code.isBlank()) {
      return malformed(kept, "The action's input is empty.");
    }
    return new Turn(Message.assistant(kept), List.of(new Action(Optional.empty(), code, "")));
  }

  @Override
  public Message answer(Action action, String text) {
    return Message.user(OBSERVATION + "\n" + text);
  }

  @Override
  public Reply act(int step, String thought, String code) {
    int longest =
        TICKS.matcher(code).results().mapToInt(run -> run.group().length()).max().orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    // On one line, so that nothing in it is taken for a label.
    String line = CharMatcher.whitespace().trimAndCollapseFrom(thought, ' ');
    return Reply.of(
        "%sAction: python\nAction Input:\n%spython\n%s\n%s"
            .formatted(line.isEmpty() ? "" : "Thought: " + line + "\n", fence, code, fence));
  }

  private static Turn malformed(String text, String problem) {
    return new Turn(
        Message.assistant(text.isEmpty() ? "(no reply)" : text),
        List.of(new Action(Optional.empty(), "", problem + FORM)));
  }

  /** At the start of a line, and perhaps in bold. */
  private static Pattern label(String words) {
    return Pattern.compile("(?m)^[ *]{0,4}" + words + "\\*{0,2} ?[:：]\\*{0,2}");
  }
}
