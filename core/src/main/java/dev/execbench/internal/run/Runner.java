package dev.execbench.internal.run;

import dev.execbench.error.*;
import dev.execbench.exec.*;
import dev.execbench.internal.plan.*;
import dev.execbench.model.*;
import dev.execbench.result.*;
import dev.execbench.task.*;
import dev.execbench.value.Bytes;
import java.util.*;

/** Plays attempts one after another. */
public final class Runner {
  private Runner() {}

  public static Results run(Plan plan, Selection selection) throws InterruptedException {
    Roster roster = selection.apply(plan.suite(), id -> 1);
    Map<String, Roster.Seat> seats = new HashMap<>();
    roster.seats().forEach(seat -> seats.put(seat.id(), seat));
    Prompting prompting = new Prompting(plan.sampling(), plan.systemPrompt());
    ExecutorSet[] executors = {plan.executors().orElse(null)};
    Grading grading = plan.grading().orElse(Grading.STRICT);
    Map<Attempt, Transcript> transcripts = new HashMap<>();
    List<TaskResult> tasks = new ArrayList<>();
    try {
      for (Task task : plan.suite().tasks()) {
        Roster.Seat seat = seats.get(task.id());
        if (seat == null) {
          continue;
        }
        ModelAdapter model = plan.model().or(task::reference).orElseThrow();
        List<Attempt> attempts = new ArrayList<>();
        for (int i = 0; i < seat.samples(); i++) {
          int sample = i;
          List<Step> steps = new ArrayList<>();
          List<Reply> replies = new ArrayList<>();
          List<Transcript.Entry> entries = new ArrayList<>();
          Verdict verdict;
          try {
            verdict =
                task.attempt(
                    new AttemptContext() {
                      @Override
                      public int sample() {
                        return sample;
                      }

                      @Override
                      public Grading grading() {
                        return grading;
                      }

                      @Override
                      public PromptStyle style() {
                        return model.style();
                      }

                      @Override
                      public Reply ask(Request asked) throws InterruptedException {
                        Request request = prompting.dress(asked, task.id(), sample, replies.size());
                        Reply reply = Prompting.stop(request, model.generate(request));
                        replies.add(reply);
                        entries.add(new Transcript.Call(steps.size(), request, reply));
                        return reply;
                      }

                      @Override
                      public String feedback(String text) {
                        return text;
                      }

                      @Override
                      public Executor executor(String language) {
                        if (plan.generateOnly()) {
                          return new AbsentExecutor(() -> new Halt(Reason.NOT_RUN, "Not graded"));
                        }
                        if (executors[0] == null) {
                          executors[0] = ExecutorSet.discover();
                        }
                        return executors[0].get(language);
                      }

                      @Override
                      public Execution runShared(String language, Program program, Input input)
                          throws InterruptedException {
                        return executor(language).run(program, input);
                      }

                      @Override
                      public void record(Step step) {
                        steps.add(step);
                      }

                      @Override
                      public void attach(String name, String mediaType, Bytes data) {
                        entries.add(new Transcript.Attachment(steps.size(), name, mediaType, data));
                      }
                    });
          } catch (Halt halt) {
            verdict = halt.verdict();
          } catch (ExecutorException e) {
            verdict = Verdict.of(Reason.HARNESS_ERROR, e.toString());
          } catch (ModelException e) {
            if (e.kind() == ModelException.Kind.FATAL) {
              throw e;
            }
            verdict =
                Verdict.of(
                    e.kind() == ModelException.Kind.PROMPT_TOO_LONG
                        ? Reason.PROMPT_TOO_LONG
                        : Reason.MODEL_ERROR,
                    String.valueOf(e.getMessage()));
          }
          int replayed = (int) replies.stream().filter(Reply::replayed).count();
          Attempt attempt =
              Attempt.builder(task.id(), sample, verdict)
                  .steps(steps)
                  .usage(replies.stream().map(Reply::usage).reduce(Usage.NONE, Usage::plus))
                  .replayedReplies(replayed)
                  .liveReplies(replies.size() - replayed)
                  .build();
          attempts.add(attempt);
          transcripts.put(attempt, new Transcript(entries));
        }
        tasks.add(TaskResult.of(seat.id(), seat.fingerprint(), seat.tags(), attempts));
      }
    } finally {
      if (plan.executors().isEmpty() && executors[0] != null) {
        executors[0].close();
      }
    }
    RunInfo.Builder info =
        RunInfo.builder(plan.suite().id(), plan.model().map(ModelAdapter::id).orElse("reference"))
            .suiteSize(roster.suiteSize())
            .dataHash(roster.dataHash())
            .promptHash(plan.suite().promptHash())
            .grading(grading)
            .sampling(plan.sampling())
            .settings(plan.suite().settings());
    plan.label().ifPresent(info::label);
    plan.prices().ifPresent(info::prices);
    return Results.of(
        info.build(), tasks, a -> transcripts.getOrDefault(a, Transcript.EMPTY), null);
  }
}
