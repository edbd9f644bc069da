package dev.execbench.scoring.text;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;

/** Splits text as Python's {@code str.split()} does. */
final class Words {
  static final CharMatcher SPACE =
      CharMatcher.whitespace().or(CharMatcher.inRange('\u001c', '\u001f'));

  private Words() {}

  static List<String> of(String text) {
    return Splitter.on(SPACE).omitEmptyStrings().splitToList(text);
  }
}
