package dev.execbench.suites.codescope.internal;

import static java.util.Objects.requireNonNull;

import dev.execbench.error.ModelException;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.result.Attempt;
import dev.execbench.result.Results;
import dev.execbench.result.Step;
import dev.execbench.result.TaskResult;
import dev.execbench.result.Verdict;
import dev.execbench.scoring.TaskMetric;
import dev.execbench.task.AttemptContext;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The mean of one measurement over the steps of a kind. A step that could not be measured has a tag
 * of the measurement's name, with the reason, and makes the score unavailable.
 */
public final class Measured extends TaskMetric {
  private final String name;
  private final String kind;

  public Measured(String name, String kind) {
    this.name = name;
    this.kind = kind;
  }

  /**
   * Asks the model. A prompt that is too long gives an empty reply to {@code score} before it ends
   * the attempt, so that it counts as a miss in every score.
   */
  public static Verdict ask(AttemptContext context, Request request, Scorer score)
      throws InterruptedException {
    Reply reply;
    try {
      reply = context.ask(request);
    } catch (ModelException e) {
      if (e.kind() == ModelException.Kind.PROMPT_TOO_LONG) {
        score.record(Reply.of(""));
      }
      throw e;
    }
    return score.record(reply);
  }

  /** Records the steps for a reply. */
  public interface Scorer {
    Verdict record(Reply reply) throws InterruptedException;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  protected Optional<String> refusal(Results results) {
    return steps(results.attempts())
        .flatMap(step -> Stream.ofNullable(step.tags().get(name)))
        .findFirst();
  }

  @Override
  protected OptionalDouble value(TaskResult task) {
    return steps(task.attempts().stream())
        .mapToDouble(step -> requireNonNull(step.measurements().get(name)))
        .average();
  }

  private Stream<Step> steps(Stream<Attempt> attempts) {
    return attempts.flatMap(a -> a.steps().stream()).filter(step -> step.kind().equals(kind));
  }
}
