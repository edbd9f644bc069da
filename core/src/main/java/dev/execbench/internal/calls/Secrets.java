package dev.execbench.internal.calls;

import com.google.common.base.Throwables;
import dev.execbench.error.ModelException;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Takes keys out of the text of an error. Our adapters do so themselves; a user's client may well
 * quote its URL or its headers.
 */
public final class Secrets {
  private static final String MASK = "[redacted]";
  private static final int SHORTEST = 12;
  private static final Pattern VARIABLE =
      Pattern.compile("(?i).*(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)");
  private static final Pattern LABELLED =
      Pattern.compile(
          "(?i)(\\bbearer\\s{1,4}|(?:api[_-]?key|[?&]key|access[_-]?token|password)"
              + "[\"']?\\s{0,4}[:=]\\s{0,4}[\"'\\[]?)(?=[^\\s]{0,200}\\d)[\\w.~+/=-]{8,}");
  private static final Pattern SHAPED = Pattern.compile("\\b(?:sk-|AIza|hf_|gsk_)[\\w-]{16,}");
  private static final Pattern USER_INFO = Pattern.compile("(?<=://)[^/@\\s]{1,500}(?=@)");

  private Secrets() {}

  public static String scrub(String text) {
    return scrub(text, System.getenv());
  }

  static String scrub(String text, Map<String, String> environment) {
    String clean = text;
    for (Map.Entry<String, String> variable : environment.entrySet()) {
      String value = variable.getValue().strip();
      if (value.length() >= SHORTEST && VARIABLE.matcher(variable.getKey()).matches()) {
        clean = clean.replace(value, MASK);
      }
    }
    clean = LABELLED.matcher(clean).replaceAll("$1" + MASK);
    clean = SHAPED.matcher(clean).replaceAll(MASK);
    return USER_INFO.matcher(clean).replaceAll(MASK);
  }

  /** {@code failure} itself if its whole stack trace is clean; else a clean one with no cause. */
  static ModelException scrub(ModelException failure) {
    String trace = Throwables.getStackTraceAsString(failure);
    if (scrub(trace).equals(trace)) {
      return failure;
    }
    return new ModelException(
        failure.kind(),
        scrub(String.valueOf(failure.getMessage())),
        failure.retryAfter().orElse(null),
        null);
  }
}
