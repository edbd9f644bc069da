package dev.execbench.cli.serve;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.execbench.executors.internal.wire.Archive;
import dev.execbench.executors.internal.wire.Messages.Failure;
import dev.execbench.executors.internal.wire.Messages.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;

/**
 * Uploaded mounts, by hash, in a private temporary folder of bounded size. A hash is only a key:
 * every path is of the store's own making.
 */
final class Store implements AutoCloseable {
  private final Path root;
  private final long capacity;

  /** The least recently used first. */
  private final Map<String, Upload> uploads = new LinkedHashMap<>(16, 0.75f, true);

  private final AtomicLong names = new AtomicLong();
  private long bytes;

  private static final class Upload {
    final Path folder;
    Path mount;
    long bytes;
    int pins;

    Upload(Path folder) {
      this.folder = folder;
      this.mount = folder;
    }
  }

  /** Mounts that stay until this is closed. */
  final class Pinned implements AutoCloseable {
    final Map<String, Path> paths = new HashMap<>();
    private final List<Upload> held = new ArrayList<>();

    @Override
    public void close() {
      synchronized (Store.this) {
        held.forEach(upload -> upload.pins--);
        held.clear();
      }
    }
  }

  Store(Path parent, long capacity) throws IOException {
    this.root = Files.createTempDirectory(parent, "execbench-store");
    this.capacity = capacity;
  }

  void put(String hash, InputStream archive) throws IOException {
    Upload upload = new Upload(Files.createDirectory(root.resolve("m" + names.incrementAndGet())));
    boolean kept = false;
    try {
      upload.mount = Archive.unpack(archive, hash, upload.folder, size -> reserve(upload, size));
      synchronized (this) {
        kept = uploads.putIfAbsent(hash, upload) == null;
      }
    } finally {
      if (!kept) {
        discard(upload);
      }
    }
  }

  synchronized Pinned pin(Map<String, String> hashes) {
    // Looking one up also makes it the last to go, while the missing ones are uploaded.
    List<String> missing = hashes.values().stream().filter(h -> uploads.get(h) == null).toList();
    if (!missing.isEmpty()) {
      throw new Refusal(409, new Failure(Kind.MISSING, "Upload these mounts first", missing));
    }
    Pinned pinned = new Pinned();
    hashes.forEach(
        (name, hash) -> {
          Upload upload = requireNonNull(uploads.get(hash));
          upload.pins++;
          pinned.held.add(upload);
          pinned.paths.put(name, upload.mount);
        });
    return pinned;
  }

  synchronized long bytes() {
    return bytes;
  }

  private synchronized void reserve(Upload upload, long size) {
    if (size > capacity - upload.bytes) {
      throw new Refusal(413, Kind.INPUT, "A mount may have " + capacity + " bytes (--store)");
    }
    for (Iterator<Upload> all = uploads.values().iterator();
        bytes + size > capacity && all.hasNext(); ) {
      Upload old = all.next();
      if (old.pins == 0) {
        all.remove();
        discard(old);
      }
    }
    if (bytes + size > capacity) {
      throw Refusal.busy("The store is full of mounts that are in use.");
    }
    bytes += size;
    upload.bytes += size;
  }

  private synchronized void discard(Upload upload) {
    bytes -= upload.bytes;
    delete(upload.folder);
  }

  @Override
  public void close() {
    delete(root);
  }

  private static void delete(Path folder) {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      LoggerFactory.getLogger(Store.class).warn("Could not delete {}: {}", folder, e.toString());
    }
  }
}
