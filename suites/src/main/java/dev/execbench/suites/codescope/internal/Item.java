package dev.execbench.suites.codescope.internal;

import dev.execbench.data.Row;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.model.ModelAdapter;
import dev.execbench.result.Verdict;
import dev.execbench.suites.audit.Auditable;
import dev.execbench.suites.internal.Fingerprint;
import dev.execbench.suites.internal.Reference;
import dev.execbench.suites.internal.TaskFile;
import dev.execbench.task.AttemptContext;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A task of any of the eight suites.
 *
 * @param key as {@link Part#key}
 * @param code the program whose length counts, or empty
 * @param answer a right reply, or empty if the data has none
 */
public record Item(
    String id,
    String key,
    String fingerprint,
    Map<String, String> tags,
    Set<String> languages,
    String code,
    String answer,
    Play play,
    Inspection inspection)
    implements Auditable {
  /** Plays an attempt. */
  public interface Play {
    Verdict attempt(AttemptContext context) throws InterruptedException;
  }

  /** Looks for a fault in the task. */
  public interface Inspection {
    Optional<String> flaw(ExecutorSet executors) throws InterruptedException;
  }

  /** A task that runs no code. */
  public static Item reading(Row row, String key, String answer, Play play) {
    String language = Fields.language(row, "lang_cluster");
    return new Item(
        language + "/" + TaskFile.id(row),
        key,
        Fingerprint.of(key, answer),
        Map.of("language", language),
        Set.of(),
        row.string("source_code"),
        answer,
        play,
        executors -> Optional.empty());
  }

  public Item tagged(String tag, String value) {
    Map<String, String> more = new TreeMap<>(tags);
    more.put(tag, value);
    return new Item(
        id, key, fingerprint, Map.copyOf(more), languages, code, answer, play, inspection);
  }

  @Override
  public Verdict attempt(AttemptContext context) throws InterruptedException {
    return play.attempt(context);
  }

  @Override
  public Optional<ModelAdapter> reference() {
    return answer.isBlank() ? Optional.empty() : Optional.of(new Reference(answer));
  }

  @Override
  public Optional<String> flaw(ExecutorSet executors) throws InterruptedException {
    return inspection.flaw(executors);
  }
}
