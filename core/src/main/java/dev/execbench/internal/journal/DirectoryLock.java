package dev.execbench.internal.journal;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.LoggerFactory;

/**
 * Keeps a second run out of a directory. The system frees it when the process dies.
 *
 * <p>POSIX drops a process's lock when it closes any descriptor of the file, so a second run in
 * this JVM must never open the real lock. It stops at a guard file, whose lock the JVM remembers.
 */
final class DirectoryLock implements AutoCloseable {
  private final Deque<FileChannel> held = new ArrayDeque<>();

  private DirectoryLock() {}

  static DirectoryLock take(Path directory) throws IOException {
    DirectoryLock lock = new DirectoryLock();
    try {
      lock.take(directory, ".guard");
      lock.take(directory, ".lock");
      return lock;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private void take(Path directory, String name) throws IOException {
    FileChannel channel =
        FileChannel.open(
            directory.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    held.push(channel);
    boolean taken;
    try {
      taken = channel.tryLock() != null;
    } catch (OverlappingFileLockException inThisJvm) {
      taken = false;
    }
    if (!taken) {
      throw new InputException(
          "Another run is using " + directory + ". Wait for it to end, or use another directory.");
    }
  }

  @Override
  public void close() {
    while (!held.isEmpty()) {
      try {
        held.pop().close();
      } catch (IOException e) {
        LoggerFactory.getLogger(DirectoryLock.class).warn("Cannot close a lock file", e);
      }
    }
  }
}
