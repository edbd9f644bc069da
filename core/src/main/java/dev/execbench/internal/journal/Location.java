package dev.execbench.internal.journal;

import dev.execbench.error.InputException;
import dev.execbench.internal.format.Line;
import java.io.IOException;
import java.util.function.Function;

/** Where a line lies. Memory holds these in place of transcripts. */
record Location(Source source, long offset, int length) {
  /** A file of lines. Its {@code toString} names it. */
  interface Source {
    byte[] read(long offset, int length) throws IOException;
  }

  /** A file that is opened for each read, so that results need no closing. */
  record NamedFile(Folder folder, String name) implements Source {
    @Override
    public byte[] read(long offset, int length) throws IOException {
      return folder.read(name, offset, length);
    }

    @Override
    public String toString() {
      return folder.locate(name);
    }
  }

  <T> T read(Function<Line, T> reader) {
    try {
      return reader.apply(Line.parse(source.read(offset, length)));
    } catch (IOException e) {
      throw Disk.cannotRead(source.toString(), e);
    } catch (IllegalArgumentException e) {
      throw new InputException(source + ", at byte " + offset + ": " + e.getMessage(), e);
    }
  }
}
