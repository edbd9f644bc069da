package dev.execbench.internal.journal;

import dev.execbench.error.InputException;
import dev.execbench.internal.format.Line;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.function.Function;

/** Where a line lies. Memory holds these in place of transcripts. */
record Location(Source source, long offset, int length) {
  /** A file of lines. Its {@code toString} names it. */
  interface Source {
    byte[] read(long offset, int length) throws IOException;
  }

  /** A file that is opened for each read, so that results need no closing. */
  record NamedFile(Path path) implements Source {
    @Override
    public byte[] read(long offset, int length) throws IOException {
      // Unlike a channel, this is not closed by an interrupt.
      try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
        byte[] bytes = new byte[length];
        file.seek(offset);
        file.readFully(bytes);
        return bytes;
      }
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }

  <T> T read(Function<Line, T> reader) {
    try {
      return reader.apply(Line.parse(source.read(offset, length)));
    } catch (IOException e) {
      throw new InputException("Cannot read " + source + ": " + Disk.why(e), e);
    } catch (IllegalArgumentException e) {
      throw new InputException(source + ", at byte " + offset + ": " + e.getMessage(), e);
    }
  }
}
