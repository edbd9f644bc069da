package dev.execbench.adapters.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.execbench.model.Reply;
import dev.execbench.model.ToolCall;
import java.net.URLEncoder;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes an adapter's keys out of what a server sends back. */
public final class Secrets {
  public static final String MASK = "[redacted]";

  /** A run of this many characters of a key is hidden, since servers echo keys cut or escaped. */
  private static final int PIECE = 12;

  private static final int READ = 8192;
  private static final int SHOWN = 1000;

  private final List<String> all;
  private final List<String> keys;

  public Secrets(Collection<String> secrets) {
    all =
        secrets.stream()
            .filter(secret -> !secret.isBlank())
            .flatMap(secret -> Stream.of(secret, URLEncoder.encode(secret, UTF_8)))
            .distinct()
            .toList();
    keys = all.stream().filter(Secrets::looksLikeKey).toList();
  }

  /** False for the stand-ins that local servers take, such as "EMPTY" or "placeholder". */
  public static boolean looksLikeKey(String text) {
    return text.length() >= PIECE && !text.matches("[a-zA-Z_]{0,19}");
  }

  /** An error's text with no secret in it, on one line of bounded length. */
  public String inError(String error) {
    String text = error.substring(0, Math.min(error.length(), READ));
    BitSet hidden = new BitSet();
    for (String secret : all) {
      if (secret.length() < PIECE / 2) {
        Pattern word = Pattern.compile("(?<![\\w.])" + Pattern.quote(secret) + "(?!\\w)");
        word.matcher(text).results().forEach(match -> hidden.set(match.start(), match.end()));
        continue;
      }
      int size = Math.min(PIECE, secret.length());
      for (int from = 0; from + size <= secret.length(); from++) {
        String piece = secret.substring(from, from + size);
        for (int at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
          hidden.set(at, at + size);
        }
      }
    }
    StringBuilder out = new StringBuilder();
    int shown = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
      out.append(text, shown, at).append(MASK);
      shown = hidden.nextClearBit(at);
    }
    out.append(text, shown, text.length());
    String line = out.toString().replaceAll("[\\p{Cc}\\s]+", " ").strip();
    return line.length() <= SHOWN ? line : line.substring(0, SHOWN) + "...";
  }

  /** A reply is graded, so only whole keys are hidden, never a word that code might hold. */
  public Reply inReply(Reply reply) {
    Reply.Builder clean =
        reply.toBuilder()
            .text(inData(reply.text()))
            .reasoning(inData(reply.reasoning()))
            .toolCalls(reply.toolCalls().stream().map(this::inCall).toList());
    reply.providerState().map(this::inData).ifPresent(clean::providerState);
    return clean.build();
  }

  private ToolCall inCall(ToolCall call) {
    return new ToolCall(inData(call.id()), inData(call.name()), inData(call.arguments()));
  }

  public String inData(String data) {
    String text = data;
    for (String key : keys) {
      text = text.replace(key, MASK);
    }
    return text;
  }
}
