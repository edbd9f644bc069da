package dev.execbench.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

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

  private final Source source;
  private final CharsetDecoder decoder;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).limit(0);
  private boolean ended;
  private long rowBytes;
  private char previous = '\n';

  TextReader(InputStream raw) throws IOException {
    source = Source.of(raw);
    if (source.otherFormat().isPresent()) {
      throw new Refused("is " + source.otherFormat().get() + "; give JSON, plain or gzipped");
    }
    decoder = source.charset().newDecoder();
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
                : source.invalid(bytes.get(bytes.position())));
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
    int count = source.bytes().read(bytes.array(), bytes.position(), bytes.remaining());
    ended = count < 0;
    bytes.position(bytes.position() + Math.max(count, 0)).flip();
  }

  @Override
  public void close() throws IOException {
    source.bytes().close();
  }
}
