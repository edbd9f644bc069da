package dev.execbench.suites.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;

/** Other people's source files, of which none may be refused for its encoding. */
public final class SourceText {
  private SourceText() {}

  /** UTF-16 if a byte order mark says so; else UTF-8 if it is well formed; else Latin-1. */
  public static String decode(byte[] bytes) {
    if (bytes.length > 1 && (bytes[0] & bytes[1] & 0xfe) == 0xfe) {
      return new String(bytes, UTF_16);
    }
    return new String(bytes, Utf8.isWellFormed(bytes) ? UTF_8 : ISO_8859_1).replace("\uFEFF", "");
  }
}
