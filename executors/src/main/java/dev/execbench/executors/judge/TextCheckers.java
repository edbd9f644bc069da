package dev.execbench.executors.judge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.execbench.value.Bytes;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/** Compares outputs piece by piece, with a character for each byte, so no two bytes are alike. */
final class TextCheckers {
  private static final CharMatcher BLANK = CharMatcher.anyOf(" \t\n\r\f\u000b").precomputed();
  private static final Splitter TOKENS = Splitter.on(BLANK).omitEmptyStrings();

  private TextCheckers() {}

  static Optional<String> exact(Bytes expected, Bytes actual) {
    int at = Arrays.mismatch(expected.toByteArray(), actual.toByteArray());
    return at < 0 ? Optional.empty() : Optional.of("the output differs from byte " + (at + 1));
  }

  static Optional<String> lines(Bytes expected, Bytes actual) {
    return compare("line", linesOf(expected), linesOf(actual), String::equals, TextCheckers::utf8);
  }

  static Optional<String> tokens(Bytes expected, Bytes actual, BiPredicate<String, String> same) {
    return compare("token", tokensOf(expected), tokensOf(actual), same, TextCheckers::utf8);
  }

  static Optional<String> compare(
      String unit,
      Iterator<String> expected,
      Iterator<String> actual,
      BiPredicate<String, String> same,
      UnaryOperator<String> readable) {
    for (int count = 1; expected.hasNext() || actual.hasNext(); count++) {
      String wanted = expected.hasNext() ? expected.next() : null;
      String got = actual.hasNext() ? actual.next() : null;
      if (wanted == null || got == null || !same.test(wanted, got)) {
        return Optional.of(
            unit
                + " "
                + count
                + ": expected "
                + (wanted == null ? "the end" : quote(readable.apply(wanted)))
                + ", got "
                + (got == null ? "the end" : quote(readable.apply(got))));
      }
    }
    return Optional.empty();
  }

  private static Iterator<String> linesOf(Bytes bytes) {
    return BLANK.trimTrailingFrom(raw(bytes)).lines().map(BLANK::trimTrailingFrom).iterator();
  }

  private static Iterator<String> tokensOf(Bytes bytes) {
    return TOKENS.split(raw(bytes)).iterator();
  }

  private static String raw(Bytes bytes) {
    return new String(bytes.toByteArray(), ISO_8859_1);
  }

  private static String utf8(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }

  private static String quote(String text) {
    return "'" + Ascii.truncate(text, 80, "...") + "'";
  }
}
