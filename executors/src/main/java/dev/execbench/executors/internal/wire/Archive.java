package dev.execbench.executors.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.ByteStreams;
import com.google.common.io.MoreFiles;
import dev.execbench.error.InputException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A mounted file or folder as one stream, which its SHA-256 names.
 *
 * <p>Each entry is a kind ({@code d}, {@code f}, or {@code x} for an executable) and a name as
 * {@link DataOutputStream#writeUTF} writes it; a file's has an eight-byte length and the content
 * too. The first entry is the mount itself, a folder comes before what it holds, and a zero byte
 * ends the stream. It cannot express a link, so nothing unpacked can point out of its folder.
 */
public final class Archive {
  /** The least that an entry counts for. */
  public static final int BLOCK = 4096;

  private static final int DEEPEST = 100;

  private final Map<String, Path> entries;

  private Archive(Map<String, Path> entries) {
    this.entries = entries;
  }

  /**
   * Lists {@code mount}. A link to something inside it is followed. Other links are left out, as a
   * local sandbox would not show their targets either, and so are sockets, pipes and devices.
   */
  public static Archive of(Path mount) throws IOException {
    Path root = mount.toRealPath();
    Map<String, Path> entries = new TreeMap<>();
    list(root, root, String.valueOf(root.getFileName()), entries);
    if (entries.isEmpty()) {
      throw new IOException("It is neither a file nor a folder");
    }
    return new Archive(entries);
  }

  private static void list(Path root, Path path, String name, Map<String, Path> entries)
      throws IOException {
    if (Files.isSymbolicLink(path) && !(Files.exists(path) && path.toRealPath().startsWith(root))) {
      return;
    }
    if (Files.isRegularFile(path)) {
      entries.put(name, path);
    } else if (Files.isDirectory(path)) {
      for (Path above = path.getParent();
          Files.isSymbolicLink(path) && above != null && above.startsWith(root);
          above = above.getParent()) {
        if (Files.isSameFile(above, path)) {
          throw new IOException(path + " is a link to a folder that holds it");
        }
      }
      entries.put(name, path);
      for (Path child : MoreFiles.listFiles(path)) {
        list(root, child, name + "/" + nameOf(child), entries);
      }
    }
  }

  /** A name that the JVM cannot decode would reach the program as another. */
  private static String nameOf(Path path) throws IOException {
    String name = String.valueOf(path.getFileName());
    try {
      if (path.resolveSibling(name).equals(path)) {
        return name;
      }
    } catch (InvalidPathException e) {
      // Refused below.
    }
    throw new IOException(
        "The name of " + path + " is not text in this locale; rename it, or set LC_ALL=C.UTF-8");
  }

  /** Every file and folder in it. */
  public List<Path> paths() {
    return List.copyOf(entries.values());
  }

  /** Writes the stream, and returns its hash. */
  public String writeTo(OutputStream target) throws IOException {
    HashingOutputStream hashing = new HashingOutputStream(Hashing.sha256(), target);
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(hashing));
    for (Map.Entry<String, Path> entry : entries.entrySet()) {
      Path path = entry.getValue();
      boolean folder = Files.isDirectory(path);
      out.writeByte(folder ? 'd' : Files.isExecutable(path) ? 'x' : 'f');
      out.writeUTF(entry.getKey());
      if (!folder) {
        long size = Files.size(path);
        out.writeLong(size);
        if (Files.copy(path, out) != size) {
          throw new IOException(path + " changed while it was read");
        }
      }
    }
    out.writeByte(0);
    out.flush();
    return hashing.hash().toString();
  }

  /**
   * Unpacks a stream into the empty {@code folder}, and returns the mount there.
   *
   * @param room is told each entry's size before it is written, and may throw
   * @throws InputException if the stream is malformed, or its hash is not {@code hash}
   */
  public static Path unpack(InputStream source, String hash, Path folder, Consumer<Long> room)
      throws IOException {
    HashingInputStream hashing = new HashingInputStream(Hashing.sha256(), source);
    DataInputStream in = new DataInputStream(new BufferedInputStream(hashing));
    Path root = null;
    try {
      for (int kind = in.readByte(); kind != 0; kind = in.readByte()) {
        Path path = resolve(folder, in.readUTF());
        root = root == null ? path : root;
        check(path.startsWith(root), "it has two roots");
        check(
            Files.isDirectory(requireNonNull(path.getParent())),
            "an entry comes before its folder");
        check(!Files.exists(path), "a name comes twice");
        check(kind == 'd' || kind == 'f' || kind == 'x', "an entry is of no known kind");
        long size = kind == 'd' ? 0 : in.readLong();
        check(size >= 0, "a size is negative");
        room.accept(Math.max(size, BLOCK));
        if (kind == 'd') {
          Files.createDirectory(path);
        } else {
          check(Files.copy(ByteStreams.limit(in, size), path) == size, "it is cut short");
          check(kind == 'f' || path.toFile().setExecutable(true, false), "a mode cannot be set");
        }
      }
    } catch (EOFException | UTFDataFormatException | InvalidPathException e) {
      throw malformed("it is cut short, or holds a name that this host cannot use");
    }
    if (root == null) {
      throw malformed("it is empty");
    }
    check(in.read() < 0 && hashing.hash().toString().equals(hash), "its hash is another");
    return root;
  }

  private static Path resolve(Path folder, String name) {
    List<String> parts = Splitter.on('/').splitToList(name);
    check(parts.size() <= DEEPEST && name.getBytes(UTF_8).length <= 2048, "a name is too long");
    for (String part : parts) {
      check(part.getBytes(UTF_8).length <= 255, "a name is too long");
      check(!Set.of("", ".", "..").contains(part), "a name is not plain and relative");
    }
    return folder.resolve(name);
  }

  private static void check(boolean sound, String otherwise) {
    if (!sound) {
      throw malformed(otherwise);
    }
  }

  private static InputException malformed(String cause) {
    return new InputException("The archive cannot be unpacked: " + cause);
  }
}
