package dev.execbench.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPInputStream;

/**
 * Turns a file's bytes into text, whatever its compression and Unicode encoding. Unlike the JDK's
 * reader it hands over all the good text before a bad byte, so the parser's line is the bad one.
 */
final class TextReader extends Reader {
  /** The bytes cannot be used; the message completes "file:line: ". */
  static final class Refused extends IOException {
    private static final long serialVersionUID = 1;

    Refused(String cause) {
      super(cause);
    }
  }

  static final int ROW_BYTES = 64 << 20;

  private static final int BUFFER = 1 << 16;

  /** The parser reads a few thousand characters ahead, which must not count against a row. */
  private static final int READ_AHEAD = 1 << 14;

  private static final Map<String, String> OTHER_FORMATS =
      Map.of(
          "PK\3\4", "a zip archive or a spreadsheet",
          "PAR1", "a Parquet file",
          "(\265/\375", "compressed with zstd",
          "\3757zX", "compressed with xz",
          "BZh9", "compressed with bzip2");

  private final InputStream in;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).limit(0);
  private boolean ended;
  private long rowBytes;
  private char previous = '\n';

  TextReader(InputStream raw) throws IOException {
    PushbackInputStream source = new PushbackInputStream(raw, 4);
    if (head(source).startsWith("\037\213")) {
      source = new PushbackInputStream(new GZIPInputStream(neverDry(source), BUFFER), 4);
    }
    String head = head(source);
    if (OTHER_FORMATS.containsKey(head)) {
      throw new Refused("is " + OTHER_FORMATS.get(head) + "; give JSON, plain or gzipped");
    }
    in = source;
    decoder = charset(head).newDecoder();
  }

  /** The JDK drops the later members of a gzip file if a pipe has nothing ready between two. */
  private static InputStream neverDry(InputStream in) {
    return new PushbackInputStream(in) {
      @Override
      public int available() {
        return 1;
      }
    };
  }

  private static String head(PushbackInputStream in) throws IOException {
    byte[] head = in.readNBytes(4);
    in.unread(head);
    return new String(head, ISO_8859_1);
  }

  /** JSON starts with an ASCII character, so its zero bytes show the encoding even with no mark. */
  private static Charset charset(String head) {
    if (head.startsWith("\0\0")) {
      return Charset.forName("UTF-32BE");
    }
    if (head.startsWith("\0\0", 2)) {
      return Charset.forName("UTF-32LE");
    }
    if (head.startsWith("\376\377") || head.startsWith("\0")) {
      return UTF_16BE;
    }
    return head.startsWith("\377\376") || head.startsWith("\0", 1) ? UTF_16LE : UTF_8;
  }

  static Refused rowTooLarge() {
    return new Refused("the row is over the limit of " + (ROW_BYTES >> 20) + " MiB");
  }

  void startRow() {
    rowBytes = 0;
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    CharBuffer text = CharBuffer.wrap(buffer, offset, length);
    while (true) {
      int from = bytes.position();
      CoderResult result = decoder.decode(bytes, text, ended);
      rowBytes += bytes.position() - from;
      if (rowBytes > ROW_BYTES + READ_AHEAD) {
        throw rowTooLarge();
      }
      if (text.position() > offset || result.isOverflow()) {
        blankMarks(buffer, offset, text.position());
        return text.position() - offset;
      }
      if (result.isError()) {
        throw new Refused(
            ended
                ? "the file is cut short, in the middle of a character"
                : String.format(
                    Locale.ROOT,
                    "byte 0x%02X is not valid %s; save the file as UTF-8",
                    bytes.get(bytes.position()),
                    decoder.charset()));
      }
      if (ended) {
        return -1;
      }
      fill();
    }
  }

  /** A byte order mark starts a file, and a line where files were joined. No string does that. */
  private void blankMarks(char[] buffer, int from, int to) {
    for (int i = from; i < to; i++) {
      if (buffer[i] == '\uFEFF' && previous == '\n') {
        buffer[i] = ' ';
      }
      previous = buffer[i];
    }
  }

  private void fill() throws IOException {
    bytes.compact();
    int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
    ended = count < 0;
    bytes.position(bytes.position() + Math.max(count, 0)).flip();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
