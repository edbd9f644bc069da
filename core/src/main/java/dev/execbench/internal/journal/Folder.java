package dev.execbench.internal.journal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files of a run directory, on any file system. Names are relative, with slashes; the empty
 * name is the folder itself. Thread-safe.
 */
public interface Folder {
  /** What a message calls the file. */
  String locate(String name);

  /** Where it is, if the default file system has it. */
  Optional<Path> path();

  boolean exists(String name) throws IOException;

  /** The names inside {@code folder}; none if there is no such folder. */
  List<String> list(String folder) throws IOException;

  InputStream open(String name) throws IOException;

  byte[] read(String name, long offset, int length) throws IOException;

  /** After a crash at any moment, the file is either as it was or whole. */
  void replace(String name, byte[] content) throws IOException;

  void delete(String name) throws IOException;

  /** Starts a file that does not exist yet. */
  Sink create(String name) throws IOException;

  /** A file that is being written, by one thread at a time. Closing it makes it last. */
  interface Sink extends Closeable {
    void write(byte[] bytes) throws IOException;

    /** Makes the bytes so far outlive this machine; false where only closing the file does. */
    boolean sync() throws IOException;
  }
}
