package dev.execbench.executors.internal.sandbox;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Session;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;

/** A session whose ending a language puts in its own words. */
public record ExplainedSession(Session session, UnaryOperator<Execution> explain)
    implements Session {
  @Override
  public void send(String line) throws InterruptedException {
    session.send(line);
  }

  @Override
  public Optional<String> receive() throws InterruptedException {
    return session.receive();
  }

  @Override
  public Optional<String> receive(Duration timeout) throws InterruptedException, TimeoutException {
    return session.receive(timeout);
  }

  @Override
  public Execution finish() throws InterruptedException {
    return explain.apply(session.finish());
  }

  @Override
  public void close() {
    session.close();
  }
}
