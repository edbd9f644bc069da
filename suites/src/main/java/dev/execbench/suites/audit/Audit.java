package dev.execbench.suites.audit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.execbench.Evaluation;
import dev.execbench.error.InputException;
import dev.execbench.error.SetupException;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.model.ModelAdapter;
import dev.execbench.result.Attempt;
import dev.execbench.result.Grading;
import dev.execbench.result.Outcome;
import dev.execbench.result.Progress;
import dev.execbench.result.Verdict;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds the tasks that nobody could pass here, or that an empty answer passes. It calls no model.
 *
 * <pre>{@code
 * Findings findings = Audit.of(suite).run();
 * }</pre>
 *
 * <p>A task is flagged for the first of these that holds: a language of its own is missing, it
 * gives a reason as an {@link Auditable}, its {@link Task#reference()} fails, an empty answer
 * passes. This is a builder, for one thread.
 */
public final class Audit {
  private final Suite suite;
  private Grading grading = Grading.STRICT;
  private Predicate<Task> keep = task -> true;
  private Consumer<Progress> listener = progress -> {};

  private Audit(Suite suite) {
    this.suite = suite;
  }

  public static Audit of(Suite suite) {
    return new Audit(suite);
  }

  /** The default is {@link Grading#STRICT}. */
  @CanIgnoreReturnValue
  public Audit grading(Grading grading) {
    this.grading = grading;
    return this;
  }

  /** Audits only the tasks that {@code keep} accepts. */
  @CanIgnoreReturnValue
  public Audit where(Predicate<Task> keep) {
    this.keep = this.keep.and(keep);
    return this;
  }

  /** Tells {@code listener} how far each pass is: the reference answers, then the empty ones. */
  @CanIgnoreReturnValue
  public Audit onProgress(Consumer<Progress> listener) {
    this.listener = listener;
    return this;
  }

  /** Audits on {@link ExecutorSet#discover()}. */
  public Findings run() throws InterruptedException {
    try (ExecutorSet executors = ExecutorSet.discover()) {
      return run(executors);
    }
  }

  /**
   * Audits on executors that the caller closes.
   *
   * @throws InputException if no task is selected
   * @throws SetupException if a language that the whole suite needs is missing
   */
  public Findings run(ExecutorSet executors) throws InterruptedException {
    List<String> ids = new ArrayList<>();
    Set<String> sound = new HashSet<>();
    Set<String> withReference = new HashSet<>();
    Map<String, String> flagged = new HashMap<>();
    Map<String, String> unchecked = new HashMap<>();
    Map<String, Optional<String>> absences = new HashMap<>();
    for (Task task : suite.tasks()) {
      if (!keep.test(task)) {
        continue;
      }
      ids.add(task.id());
      Optional<String> flaw = flaw(task, executors, absences);
      if (flaw.isPresent()) {
        flagged.put(task.id(), flaw.get());
        continue;
      }
      sound.add(task.id());
      if (task.reference().isPresent()) {
        withReference.add(task.id());
      } else {
        unchecked.put(task.id(), "it has no reference answer");
      }
    }
    if (ids.isEmpty()) {
      throw new InputException("The selection leaves no task of " + suite.id() + " to audit");
    }
    for (Attempt attempt : play(evaluation(executors).referenceAnswers(), withReference)) {
      Verdict verdict = attempt.verdict();
      if (verdict.outcome() == Outcome.FAILED) {
        flagged.put(attempt.taskId(), "the reference answer fails: " + describe(verdict));
        sound.remove(attempt.taskId());
      } else if (verdict.outcome() == Outcome.UNFINISHED) {
        unchecked.put(attempt.taskId(), "the reference answer is unfinished: " + describe(verdict));
      }
    }
    ModelAdapter silent = ModelAdapter.of("empty", prompt -> "");
    for (Attempt attempt : play(evaluation(executors).model(silent), sound)) {
      if (attempt.verdict().passed()) {
        flagged.put(attempt.taskId(), "an empty answer passes");
        unchecked.remove(attempt.taskId());
      }
    }
    return new Findings(suite.id(), ids.size(), inOrder(ids, flagged), inOrder(ids, unchecked));
  }

  private Evaluation evaluation(ExecutorSet executors) {
    return Evaluation.of(suite).executors(executors).grading(grading).onProgress(listener);
  }

  private static List<Attempt> play(Evaluation evaluation, Set<String> ids)
      throws InterruptedException {
    return ids.isEmpty() ? List.of() : evaluation.only(ids).run().attempts().toList();
  }

  private static Optional<String> flaw(
      Task task, ExecutorSet executors, Map<String, Optional<String>> absences)
      throws InterruptedException {
    for (String language : task.languages()) {
      Optional<String> absence = absences.get(language);
      if (absence == null) {
        absence = absence(language, executors);
        absences.put(language, absence);
      }
      if (absence.isPresent()) {
        return absence;
      }
    }
    return task instanceof Auditable own ? own.flaw(executors) : Optional.empty();
  }

  private static Optional<String> absence(String language, ExecutorSet executors)
      throws InterruptedException {
    try {
      executors.get(language).toolchain();
      return Optional.empty();
    } catch (InputException | SetupException e) {
      return Optional.of("no runtime for " + language + ": " + e.getMessage());
    }
  }

  private static String describe(Verdict verdict) {
    String reason = verdict.reason().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return verdict.detail().isBlank() ? reason : reason + " (" + verdict.detail().strip() + ")";
  }

  private static Map<String, String> inOrder(List<String> ids, Map<String, String> reasons) {
    Map<String, String> ordered = new LinkedHashMap<>();
    for (String id : ids) {
      String reason = reasons.get(id);
      if (reason != null) {
        ordered.put(id, reason);
      }
    }
    return ordered;
  }
}
