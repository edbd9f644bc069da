package dev.execbench.suites.exe;

import dev.execbench.model.Reply;
import dev.execbench.suites.internal.Check;
import dev.execbench.suites.internal.predict.Judge;
import dev.execbench.task.AttemptContext;
import java.util.Map;
import java.util.Optional;

/** Which arguments give this result? Any that do are right, so the answer is executed. */
final class InputQuestion implements Question {
  /** Almost any argument of the wrong type raises something, so those tasks would be free. */
  @Override
  public boolean suits(Item item) {
    return item.raises().isEmpty();
  }

  @Override
  public Map<String, String> fields(Item item) {
    return Map.of("code", item.problem().code(), "output", item.problem().output());
  }

  @Override
  public String answer(Item item) {
    return "assert " + item.call() + " == " + item.result();
  }

  @Override
  public Check check(AttemptContext context, Item item, Reply reply) throws InterruptedException {
    Optional<String> answer = Judge.findInput(reply, item.problem());
    if (answer.isEmpty()) {
      return Check.unanswered(reply);
    }
    context.attach("answer", answer.get());
    return Judge.input(context, item.problem(), item.limits(), answer.get());
  }
}
