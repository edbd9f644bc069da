package dev.execbench.suites.cibench;

import dev.execbench.model.Message;
import dev.execbench.model.Reply;
import dev.execbench.model.Tool;
import dev.execbench.model.ToolCall;
import java.util.List;
import java.util.Optional;

/** How a model says that it wants code run. */
interface Dialect {
  /** The name of the one tool. */
  String TOOL = "python";

  /**
   * A reply, as read.
   *
   * @param message what stays in the conversation
   * @param actions empty if the model is done with the step
   */
  record Turn(Message message, List<Action> actions) {}

  /**
   * A try at using the tool.
   *
   * @param problem what is wrong with its form; empty if {@code code} can run
   */
  record Action(Optional<ToolCall> call, String code, String problem) {}

  /** The file, beside this class, that tells the model the rules. */
  String instructions();

  List<Tool> tools();

  Turn read(Reply reply);

  /** Gives the model what came of an action. */
  Message answer(Action action, String text);

  /** The reply of a model that wants {@code code} run. */
  Reply act(int step, String thought, String code);
}
