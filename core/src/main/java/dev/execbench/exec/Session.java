package dev.execbench.exec;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/**
 * A running program that is spoken to in lines of UTF-8, through its standard input and output. For
 * one thread at a time. Whoever opened it closes it.
 *
 * <p>Its limits cover its whole life, and its sleep counts only while {@link #receive} or {@link
 * #finish} waits for it.
 */
public interface Session extends AutoCloseable {
  /** Writes {@code line} and a newline to the program. Does nothing if the program has ended. */
  void send(String line) throws InterruptedException;

  /** The program's next line, or empty once it has ended: {@link #finish} then says how. */
  Optional<String> receive() throws InterruptedException;

  /** As {@link #receive()}, but gives up after {@code timeout} and leaves the program running. */
  Optional<String> receive(Duration timeout) throws InterruptedException, TimeoutException;

  /** Ends the program's input and waits for it. The result has the output not yet received. */
  Execution finish() throws InterruptedException;

  /** Ends the program, if it still runs. */
  @Override
  void close();
}
