package dev.execbench.cli;

import java.util.HexFormat;

/** Makes visible the characters that a terminal would obey in place of showing. */
final class Escapes {
  private Escapes() {}

  /** Keeps tabs and line ends. A carriage return alone could overwrite what was printed. */
  static String forTerminal(String text) {
    return escape(text.replace("\r\n", "\n"), false);
  }

  /**
   * JSON allows DEL, the C1 controls and the direction marks in a string; a terminal obeys them.
   */
  static String forJson(String json) {
    return escape(json, true);
  }

  private static String escape(String text, boolean json) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (!unsafe(c)) {
        safe.appendCodePoint(c);
      } else if (c < 0x100 && !json) {
        safe.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
      } else {
        safe.append("\\u").append(HexFormat.of().toHexDigits((char) c));
      }
    }
    return safe.toString();
  }

  private static boolean unsafe(int c) {
    boolean control = Character.isISOControl(c) && c != '\n' && c != '\t';
    boolean reordersText = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return control || reordersText || Character.getType(c) == Character.SURROGATE;
  }
}
