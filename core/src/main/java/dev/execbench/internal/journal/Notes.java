package dev.execbench.internal.journal;

import dev.execbench.result.Attempt;
import dev.execbench.result.RunInfo;
import dev.execbench.result.TaskResult;
import dev.execbench.result.Verdict;
import java.util.ArrayList;
import java.util.List;

/** What a reader of a run's scores should know, worked out from its attempts. */
final class Notes {
  private Notes() {}

  static List<String> on(RunInfo info, List<TaskResult> tasks) {
    int total = 0;
    int unfinished = 0;
    int compileErrors = 0;
    int noAnswers = 0;
    int cutOff = 0;
    Verdict firstError = null;
    for (TaskResult task : tasks) {
      for (Attempt attempt : task.attempts()) {
        total++;
        switch (attempt.verdict().reason()) {
          case COMPILE_ERROR -> compileErrors++;
          case NO_ANSWER -> noAnswers++;
          case CUT_OFF -> cutOff++;
          case NOT_RUN -> unfinished++;
          case MODEL_ERROR, HARNESS_ERROR -> {
            unfinished++;
            firstError = firstError == null ? attempt.verdict() : firstError;
          }
          default -> {}
        }
      }
    }
    List<String> notes = new ArrayList<>();
    if (tasks.size() < info.suiteSize()) {
      notes.add(
          "This run covers " + tasks.size() + " of the suite's " + info.suiteSize() + " tasks.");
    }
    notes.addAll(info.notes());
    if (firstError != null) {
      notes.add("The first error that left an attempt unfinished: " + firstError.detail());
    }
    if (cutOff > 0) {
      notes.add(
          "The token limit cut off " + cutOff + " of " + total + " attempts before an answer.");
    }
    if (compileErrors + noAnswers > 0 && compileErrors + noAnswers + cutOff == total - unfinished) {
      notes.add(
          (compileErrors > 0 ? "No sample compiled" : "No reply held an answer")
              + ": check the prompt style and the replies before trusting this score.");
    }
    return notes;
  }
}
