package dev.execbench.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the small files that options name: sources, prompts and standard input. */
public final class UserFiles {
  private static final int TEXT_MIB = 1;
  private static final char BYTE_ORDER_MARK = 0xfeff;

  private UserFiles() {}

  /** The file's bytes. It may be a pipe, so the limit is kept while reading. */
  public static byte[] bytes(Path file, int mostMib) throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": is a folder, not a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((mostMib << 20) + 1);
      if (bytes.length > mostMib << 20) {
        throw new InputException(file + ": is over the limit of " + mostMib + " MiB");
      }
      return bytes;
    }
  }

  /** Up to 1 MiB of UTF-8, or of UTF-16 with its byte order mark. CRLF becomes a newline. */
  public static String text(Path file) throws IOException {
    byte[] bytes = bytes(file, TEXT_MIB);
    int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    Charset charset = mark == 0xfeff || mark == 0xfffe ? UTF_16 : UTF_8;
    CharBuffer chars = CharBuffer.allocate(bytes.length);
    boolean broken = charset.newDecoder().decode(ByteBuffer.wrap(bytes), chars, true).isError();
    String text = chars.flip().toString();
    int zero = text.indexOf('\0');
    if (broken || zero >= 0) {
      long line =
          text.chars().limit(zero >= 0 ? zero : text.length()).filter(c -> c == '\n').count();
      throw new InputException(file + ":" + (line + 1) + ": is not UTF-8 text; save it as UTF-8");
    }
    return text.substring(text.indexOf(BYTE_ORDER_MARK) == 0 ? 1 : 0).replace("\r\n", "\n");
  }
}
