package dev.execbench.executors.internal.wire;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.execbench.exec.Execution;
import dev.execbench.exec.Input;
import dev.execbench.exec.Limits;
import dev.execbench.exec.Program;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bodies of requests and answers. {@code docs/server.md} says which route takes which. */
public final class Messages {
  private Messages() {}

  /** What a server offers, the most that it takes, and how long it keeps what nobody uses. */
  public record Info(
      int parallelism,
      List<String> languages,
      long requestBytes,
      long storeBytes,
      Duration expiry) {}

  /** A language, by any of its names. */
  public record Named(String language) {}

  /**
   * A program to compile.
   *
   * @param program without mounts, since no path crosses the wire
   * @param mounts for each name, the hash of an {@link Archive}
   */
  public record Code(String language, Program program, Map<String, String> mounts) {}

  /** Compile, and run once. */
  public record Run(Code code, Input input) {}

  /** A prepared program. One that did not compile is not kept, and its id is empty. */
  public record Compiled(
      String id, @JsonSetter(nulls = Nulls.SET) @Nullable Execution compileError) {}

  /**
   * Start a session.
   *
   * @param nested whether the caller has one open already, and so must not wait for a place
   */
  public record Open(Code code, Limits limits, boolean nested) {}

  /** An open session. */
  public record Opened(String id) {}

  /** A line for a session's program. */
  public record Line(String text) {}

  /** Wait for a line: with no timeout, until the program ends. */
  public record Wait(@JsonSetter(nulls = Nulls.SET) @Nullable Duration timeout) {}

  /** A program's line. Without one, the wait was over ({@code late}) or the program has ended. */
  public record Received(@JsonSetter(nulls = Nulls.SET) @Nullable String text, boolean late) {}

  /** The body of every answer whose status is not 200. */
  public record Failure(Kind kind, String error, List<String> missing) {}

  /** Why a request failed, which says what a client does next. */
  public enum Kind {
    /** The request is wrong. */
    INPUT,
    /** The server lacks something, or does not admit the client. */
    SETUP,
    /** A fault that may pass. */
    EXECUTOR,
    /** Nothing was done: try again later. */
    BUSY,
    /** The prepared program or the session is gone. */
    FORGOTTEN,
    /** The archives in {@link Failure#missing()} must be uploaded first. */
    MISSING
  }
}
