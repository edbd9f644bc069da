package dev.execbench.value;

/** A place in a text that is being parsed. */
final class Cursor {
  /** What {@link #peek} gives past the end. Python refuses the character itself in source. */
  static final char END = '\0';

  /** The text is not surely a value. That is common, so it carries no stack trace. */
  static final class NotUnderstood extends Exception {
    private static final long serialVersionUID = 1;

    NotUnderstood() {
      super(null, null, false, false);
    }
  }

  final String text;
  int at;

  Cursor(String text) {
    this.text = text;
  }

  static void require(boolean understood) throws NotUnderstood {
    if (!understood) {
      throw new NotUnderstood();
    }
  }

  char peek() {
    return peek(0);
  }

  char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : END;
  }

  boolean take(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  /** Takes a letter in either case. */
  boolean takeLetter(char lowerCase) {
    return take(lowerCase) || take((char) (lowerCase - 'a' + 'A'));
  }

  /** The value of the next character as an ASCII digit, or -1. */
  int digit(int radix) {
    return peek() < 128 ? Character.digit(peek(), radix) : -1;
  }
}
