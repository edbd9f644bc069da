package dev.execbench.data;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Streams the JSON objects of a file: JSON Lines or one JSON array, pretty-printed or not. Gzip,
 * byte order marks, UTF-16, CRLF and blank lines make no difference. An empty file has no rows.
 *
 * <p>Broken JSON, a duplicate key, bytes that are not text, a file cut short, and a row over 64
 * MiB, over a million values or nested over 500 deep each throw an {@link InputException} of the
 * form {@code file:line: cause}.
 *
 * <p>The rows can be gone through once, by one thread. The file closes itself after the last row or
 * an error; close it if you may stop sooner.
 */
public final class Rows implements Iterable<Row>, AutoCloseable {
  private final RowParser parser;
  private boolean started;

  private Rows(RowParser parser) {
    this.parser = parser;
  }

  public static Rows read(Path file) {
    return read(file.toString(), open(file));
  }

  /** Reads and closes {@code in}, which errors call {@code name}. */
  public static Rows read(String name, InputStream in) {
    return new Rows(new RowParser(name, in, /* members= */ false));
  }

  /**
   * Streams a file that is one big JSON object. Each member is a row of one field, whose name is
   * its {@link Row#key()}; the limits hold for each member, not for the whole.
   */
  public static Rows members(Path file) {
    return members(file.toString(), open(file));
  }

  /** As {@link #members(Path)}; reads and closes {@code in}, which errors call {@code name}. */
  public static Rows members(String name, InputStream in) {
    return new Rows(new RowParser(name, in, /* members= */ true));
  }

  private static InputStream open(Path file) {
    if (Files.isDirectory(file)) {
      throw new InputException(file + ": is a folder, not a file");
    }
    try {
      return Files.newInputStream(file);
    } catch (NoSuchFileException e) {
      throw new InputException(file + ": no such file", e);
    } catch (AccessDeniedException e) {
      throw new InputException(file + ": permission denied", e);
    } catch (IOException e) {
      throw new InputException(file + ": cannot be read: " + e.getMessage(), e);
    }
  }

  /** All the rows at once. */
  public List<Row> toList() {
    List<Row> rows = new ArrayList<>();
    forEach(rows::add);
    return List.copyOf(rows);
  }

  @Override
  public Iterator<Row> iterator() {
    if (started) {
      throw new IllegalStateException("Rows can be gone through once; read the file again");
    }
    started = true;
    return new Iterator<>() {
      private @Nullable Row ahead;

      @Override
      public boolean hasNext() {
        if (ahead == null) {
          ahead = parser.next();
        }
        return ahead != null;
      }

      @Override
      public Row next() {
        Row row = hasNext() ? ahead : null;
        if (row == null) {
          throw new NoSuchElementException();
        }
        ahead = null;
        return row;
      }
    };
  }

  @Override
  public void close() {
    parser.close();
  }
}
