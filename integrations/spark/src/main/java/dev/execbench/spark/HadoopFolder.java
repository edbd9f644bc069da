package dev.execbench.spark;

import dev.execbench.internal.journal.Folder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/** A run directory on HDFS, an object store or any other Hadoop file system. */
record HadoopFolder(Path root, Configuration hadoop) implements Folder {
  @Override
  public String locate(String name) {
    return file(name).toString();
  }

  @Override
  public Optional<java.nio.file.Path> path() {
    return Optional.empty();
  }

  @Override
  public boolean exists(String name) throws IOException {
    return system().exists(file(name));
  }

  @Override
  public List<String> list(String folder) throws IOException {
    try {
      return Arrays.stream(system().listStatus(file(folder)))
          .map(file -> file.getPath().getName())
          .toList();
    } catch (FileNotFoundException absent) {
      return List.of();
    }
  }

  @Override
  public InputStream open(String name) throws IOException {
    return system().open(file(name));
  }

  @Override
  public byte[] read(String name, long offset, int length) throws IOException {
    try (FSDataInputStream in = system().open(file(name))) {
      byte[] bytes = new byte[length];
      in.readFully(offset, bytes);
      return bytes;
    }
  }

  @Override
  public void replace(String name, byte[] content) throws IOException {
    FileContext renamer;
    try {
      renamer = FileContext.getFileContext(root.toUri(), hadoop);
    } catch (UnsupportedFileSystemException objectStore) {
      // It has no atomic rename, and needs none: an object appears whole.
      write(file(name), content);
      return;
    }
    Path draft = file("." + name + "." + UUID.randomUUID());
    write(draft, content);
    renamer.rename(draft, file(name), Options.Rename.OVERWRITE);
  }

  @Override
  public void delete(String name) throws IOException {
    system().delete(file(name), /* recursive= */ false);
  }

  @Override
  public Sink create(String name) throws IOException {
    return new StreamSink(system().create(file(name), /* overwrite= */ false));
  }

  private void write(Path file, byte[] content) throws IOException {
    try (Sink out = new StreamSink(system().create(file, /* overwrite= */ true))) {
      out.write(content);
    }
  }

  private Path file(String name) {
    return name.isEmpty() ? root : new Path(root, name);
  }

  private FileSystem system() throws IOException {
    return root.getFileSystem(hadoop);
  }

  private record StreamSink(FSDataOutputStream out) implements Sink {
    @Override
    public void write(byte[] bytes) throws IOException {
      out.write(bytes);
    }

    @Override
    public boolean sync() throws IOException {
      if (!out.hasCapability(StreamCapabilities.HSYNC)) {
        return false;
      }
      out.hsync();
      return true;
    }

    /** Hadoop gives up on an interrupt, which is just when a cancelled run saves its replies. */
    @Override
    public void close() throws IOException {
      boolean interrupted = Thread.interrupted();
      try (out) {
        sync();
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
  }
}
