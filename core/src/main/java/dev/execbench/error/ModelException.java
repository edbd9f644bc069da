package dev.execbench.error;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model call gave no reply. Its {@link Kind} tells the runner what to do next. */
public final class ModelException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong, as far as it decides what to do next. */
  public enum Kind {
    /** Too many requests: the runner slows down and tries again. */
    RATE_LIMITED,
    /** An overload, a reset, a stall or a garbled body: the runner tries again. */
    TRANSIENT,
    /** The prompt does not fit the model: counted as such, and not tried again. */
    PROMPT_TOO_LONG,
    /** This one request cannot be answered: its attempt is unfinished, and the run goes on. */
    REJECTED,
    /** A wrong key, an unknown model, a refused setting or a spent quota: the run stops. */
    FATAL
  }

  private final Kind kind;
  private final @Nullable Duration retryAfter;

  public ModelException(Kind kind, String message) {
    this(kind, message, null, null);
  }

  public ModelException(
      Kind kind, String message, @Nullable Duration retryAfter, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
    this.retryAfter = retryAfter;
  }

  public Kind kind() {
    return kind;
  }

  /** How long the provider asked us to wait, if it said. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }
}
