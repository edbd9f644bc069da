package dev.execbench.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/**
 * A file's bytes without their gzip, and what the first of them say of the rest.
 *
 * @param head up to four bytes, a character each, which {@code bytes} still holds
 */
record Source(InputStream bytes, String head) {
  private static final Map<String, String> OTHER_FORMATS =
      Map.of(
          "PK\3\4", "a zip archive or a spreadsheet",
          "PAR1", "a Parquet file",
          "(\265/\375", "compressed with zstd",
          "\3757zX", "compressed with xz",
          "BZh9", "compressed with bzip2");

  static InputStream open(Path file) {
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

  static Source of(InputStream raw) throws IOException {
    Source source = peek(raw);
    return source.head.startsWith("\037\213")
        ? peek(new GZIPInputStream(neverDry(source.bytes), 1 << 16))
        : source;
  }

  private static Source peek(InputStream raw) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, 4);
    byte[] head = in.readNBytes(4);
    in.unread(head);
    return new Source(in, new String(head, ISO_8859_1));
  }

  /** The JDK drops the later members of a gzip file if a pipe has nothing ready between two. */
  private static InputStream neverDry(InputStream in) {
    return new PushbackInputStream(in) {
      @Override
      public int available() {
        return 1;
      }
    };
  }

  /** What the file is, if it starts like something that is not text. */
  Optional<String> otherFormat() {
    return Optional.ofNullable(OTHER_FORMATS.get(head));
  }

  /** If the first character is ASCII, its zero bytes show the encoding even with no mark. */
  Charset charset() {
    if (head.startsWith("\0\0")) {
      return Charset.forName("UTF-32BE");
    }
    if (head.startsWith("\0\0", 2)) {
      return Charset.forName("UTF-32LE");
    }
    if (head.startsWith("\376\377") || head.startsWith("\0")) {
      return UTF_16BE;
    }
    return head.startsWith("\377\376") || head.startsWith("\0", 1) ? UTF_16LE : UTF_8;
  }

  /** The cause to give for a byte that is no part of a character. */
  String invalid(byte value) {
    return String.format(
        Locale.ROOT, "byte 0x%02X is not valid %s; save the file as UTF-8", value, charset());
  }
}
