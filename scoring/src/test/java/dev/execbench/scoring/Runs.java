package dev.execbench.scoring;

import dev.execbench.result.Attempt;
import dev.execbench.result.Reason;
import dev.execbench.result.Results;
import dev.execbench.result.RunInfo;
import dev.execbench.result.Step;
import dev.execbench.result.TaskResult;
import dev.execbench.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Results written short: a string for each task, with + passed, - failed and ? unfinished. */
final class Runs {
  private Runs() {}

  static Results of(String... tasks) {
    List<TaskResult> results = new ArrayList<>();
    for (String marks : tasks) {
      results.add(task("t" + results.size(), "", marks));
    }
    return of(results);
  }

  static Results of(List<TaskResult> tasks) {
    return Results.of(RunInfo.builder("suite", "model").build(), tasks);
  }

  /** One sample of each task: a mark is a task. */
  static Results single(String marks) {
    return of(marks.chars().mapToObj(Character::toString).toArray(String[]::new));
  }

  static TaskResult task(String id, String fingerprint, String marks) {
    List<Attempt> attempts = new ArrayList<>();
    for (int i = 0; i < marks.length(); i++) {
      Reason reason =
          switch (marks.charAt(i)) {
            case '+' -> Reason.PASSED;
            case '-' -> Reason.WRONG_ANSWER;
            default -> Reason.MODEL_ERROR;
          };
      attempts.add(Attempt.builder(id, i, Verdict.of(reason, "")).build());
    }
    return TaskResult.of(id, fingerprint, Map.of("samples", "" + marks.length()), attempts);
  }

  static Attempt attempt(Reason reason, Step... steps) {
    return Attempt.builder("t", 0, Verdict.of(reason, "")).steps(List.of(steps)).build();
  }

  static TaskResult task(String id, Attempt... attempts) {
    return TaskResult.of(id, "", Map.of(), List.of(attempts));
  }
}
