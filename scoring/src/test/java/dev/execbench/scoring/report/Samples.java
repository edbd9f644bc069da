package dev.execbench.scoring.report;

import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.model.Usage;
import dev.execbench.result.Attempt;
import dev.execbench.result.Reason;
import dev.execbench.result.Results;
import dev.execbench.result.RunInfo;
import dev.execbench.result.Step;
import dev.execbench.result.TaskResult;
import dev.execbench.result.Transcript;
import dev.execbench.result.Verdict;
import dev.execbench.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs to report on. */
final class Samples {
  private static final Map<Character, Reason> LETTERS =
      Map.of(
          'P',
          Reason.PASSED,
          'W',
          Reason.WRONG_ANSWER,
          'T',
          Reason.TIME_LIMIT,
          'U',
          Reason.MODEL_ERROR);

  private Samples() {}

  static RunInfo.Builder info(String model) {
    return RunInfo.builder("sums", model);
  }

  static Results run(String model, String... tasks) {
    return run(info(model).build(), tasks);
  }

  /** A task for each word, an attempt for each letter: Passed, Wrong, Time limit or Unfinished. */
  static Results run(RunInfo info, String... tasks) {
    List<TaskResult> results = new ArrayList<>();
    for (int t = 0; t < tasks.length; t++) {
      List<Attempt> attempts = new ArrayList<>();
      for (int s = 0; s < tasks[t].length(); s++) {
        attempts.add(attempt("t" + t, s, LETTERS.get(tasks[t].charAt(s))));
      }
      results.add(
          TaskResult.of("t" + t, "", Map.of("parity", t % 2 == 0 ? "even" : "odd"), attempts));
    }
    return Results.of(info, results, attempt -> transcript(info.model(), attempt), null);
  }

  /** One sample of each of 100 tasks, of which the first {@code passed} pass. */
  static ScoredRun passing(String model, int passed) {
    return ScoredRun.of(
        run(
            model,
            IntStream.range(0, 100).mapToObj(t -> t < passed ? "P" : "W").toArray(String[]::new)));
  }

  /** Two tasks with {@code text} wherever a user's or a model's words can be. */
  static Results saying(String text, Reason reason) {
    Verdict verdict = Verdict.of(reason, text);
    Step step =
        Step.builder(text)
            .expected(text)
            .actual(text)
            .tags(Map.of(text, text))
            .verdict(verdict)
            .build();
    List<TaskResult> tasks = new ArrayList<>();
    for (String id : List.of(text, text + "2")) {
      Attempt attempt = Attempt.builder(id, 0, verdict).steps(List.of(step)).build();
      tasks.add(TaskResult.of(id, "", Map.of(text, id), List.of(attempt)));
    }
    Transcript transcript =
        new Transcript(
            List.of(
                new Transcript.Call(
                    0, Request.chat(text), Reply.builder(text).reasoning(text).build()),
                text(0, "answer", text),
                text(0, text, text)));
    RunInfo info =
        RunInfo.builder(text, text)
            .label(text)
            .notes(List.of(text))
            .settings(Map.of(text, text))
            .build();
    return Results.of(info, tasks, attempt -> transcript, null);
  }

  static Transcript.Attachment text(int step, String name, String text) {
    return new Transcript.Attachment(step, name, "text/plain", Bytes.of(text));
  }

  private static Attempt attempt(String id, int sample, Reason reason) {
    Verdict verdict = Verdict.of(reason, reason == Reason.TIME_LIMIT ? "3 s of CPU" : "");
    Step.Builder step = Step.builder("check").expected("[1, 2, 3]").verdict(verdict);
    if (reason != Reason.TIME_LIMIT) {
      step.actual(verdict.passed() ? "[1, 2, 3]" : "[1, 7, 3]");
    }
    return Attempt.builder(id, sample, verdict)
        .steps(reason == Reason.MODEL_ERROR ? List.of() : List.of(step.build()))
        .usage(Usage.of(100, 20))
        .liveReplies(1)
        .build();
  }

  private static Transcript transcript(String model, Attempt attempt) {
    String reply = "%s on %s, sample %s.".formatted(model, attempt.taskId(), attempt.sample());
    return new Transcript(
        List.of(
            new Transcript.Call(
                0, Request.chat("Solve " + attempt.taskId() + "."), Reply.of(reply)),
            text(0, "answer", "f(" + attempt.sample() + ")"),
            text(0, "stderr", "a warning")));
  }
}
