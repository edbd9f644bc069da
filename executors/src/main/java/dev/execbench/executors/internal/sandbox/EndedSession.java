package dev.execbench.executors.internal.sandbox;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Session;
import java.time.Duration;
import java.util.Optional;

/** The session of a program that never started, because it does not compile. */
public record EndedSession(Execution finish) implements Session {
  @Override
  public void send(String line) {}

  @Override
  public Optional<String> receive() {
    return Optional.empty();
  }

  @Override
  public Optional<String> receive(Duration timeout) {
    return Optional.empty();
  }

  @Override
  public void close() {}
}
