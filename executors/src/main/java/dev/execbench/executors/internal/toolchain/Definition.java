package dev.execbench.executors.internal.toolchain;

import dev.execbench.executors.language.Language;

/** A language, and the backend that carries its definition out. */
public record Definition(Language language, Backend.Factory backend) {
  public static Definition plain(Language language) {
    return new Definition(language, CommandBackend::new);
  }
}
