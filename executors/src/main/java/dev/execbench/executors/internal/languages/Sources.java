package dev.execbench.executors.internal.languages;

import dev.execbench.exec.Program;
import java.util.regex.Pattern;

/** Tells whether a program can do without a costly part of its language's library. */
final class Sources {
  private Sources() {}

  /** Whether any of its files has a match. Mounts are not read, so any mount might. */
  static boolean mayMention(Program program, Pattern names) {
    return !program.mounts().isEmpty()
        || names.matcher(program.source()).find()
        || program.files().values().stream().anyMatch(file -> names.matcher(file.text()).find());
  }
}
