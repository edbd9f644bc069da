package dev.execbench.spark;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.util.Progressable;

/** Stands in for a paid object store, under {@code store:}: a file appears when it is closed. */
public final class ObjectStore extends RawLocalFileSystem {
  @Override
  public URI getUri() {
    return URI.create("store:///");
  }

  @Override
  public FSDataOutputStream create(
      Path path, boolean overwrite, int buffer, short copies, long block, Progressable progress) {
    java.nio.file.Path file = pathToFile(path).toPath();
    return new FSDataOutputStream(
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            Files.createDirectories(file.getParent());
            java.nio.file.Path upload = Files.createTempFile(file.getParent().getParent(), ".", "");
            Files.move(
                Files.write(upload, toByteArray()),
                file,
                java.nio.file.StandardCopyOption.ATOMIC_MOVE);
          }
        },
        null);
  }
}
