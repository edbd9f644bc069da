package dev.execbench.executors.internal.jvm.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.StringJoiner;

/** A line to or from a {@link CompileServer}: values in Base64, with commas between them. */
public final class Words {
  private final Deque<String> words = new ArrayDeque<>();

  public static Words parse(String line) {
    Words parsed = new Words();
    for (String word : line.strip().split(",", -1)) {
      parsed.words.add(word);
    }
    return parsed;
  }

  public Words add(byte[] value) {
    words.add(Base64.getEncoder().encodeToString(value));
    return this;
  }

  public Words add(String text) {
    return add(text.getBytes(UTF_8));
  }

  public boolean hasNext() {
    return !words.isEmpty();
  }

  public byte[] next() {
    return Base64.getDecoder().decode(words.remove());
  }

  public String nextText() {
    return new String(next(), UTF_8);
  }

  @Override
  public String toString() {
    StringJoiner line = new StringJoiner(",");
    words.forEach(line::add);
    return line.toString();
  }
}
