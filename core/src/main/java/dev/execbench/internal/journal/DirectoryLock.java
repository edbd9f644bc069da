package dev.execbench.internal.journal;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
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
public final class DirectoryLock implements AutoCloseable {
  private final Deque<FileChannel> held = new ArrayDeque<>();

  private DirectoryLock() {}

  /** Makes the directory if it is missing. */
  public static DirectoryLock take(Path directory) {
    if (Files.exists(directory) && !Files.isDirectory(directory)) {
      throw new InputException(directory + " is a file; a run needs a directory");
    }
    DirectoryLock lock = new DirectoryLock();
    try {
      Files.createDirectories(directory);
      lock.take(directory, ".guard");
      lock.take(directory, ".lock");
      return lock;
    } catch (IOException e) {
      lock.close();
      throw Disk.cannotWrite(directory.toString(), e);
    } catch (RuntimeException e) {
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
