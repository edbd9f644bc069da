package dev.execbench.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class TextFileTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void readsEveryUnicodeEncoding(String charset, @TempDir Path folder) throws IOException {
    for (String mark : new String[] {"", "\ufeff"}) {
      byte[] bytes = (mark + "é\r\n😀").getBytes(Charset.forName(charset));
      for (byte[] form : new byte[][] {bytes, RowsTest.gzip(bytes)}) {
        assertThat(TextFile.read(Files.write(folder.resolve("a"), form), 1)).isEqualTo("é\n😀");
      }
    }
  }

  @Test
  void namesWhatIsWrong(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a");
    assertRefused(file, ": no such file");
    assertRefused(folder, ": is a folder, not a file");
    Files.writeString(file, "ok\ncafé au lait", ISO_8859_1);
    assertRefused(file, ":2: byte 0xE9 is not valid UTF-8; save the file as UTF-8");
    Files.writeString(file, "one\ntwo\n\0\n");
    assertRefused(file, ":3: has a zero byte, so it is not text");
    Files.writeString(file, "PK\3\4\24\0");
    assertRefused(file, ": is a zip archive or a spreadsheet, not text");
    Files.write(file, Arrays.copyOf(RowsTest.gzip(new byte[100]), 14));
    assertRefused(file, ": the gzip file is cut short");
  }

  @Test
  void theLimitIsOnTheUnpackedBytes(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "x".repeat(1 << 20));
    assertThat(TextFile.read(file, 1)).hasSize(1 << 20);
    Files.write(file, RowsTest.gzip(new byte[(1 << 20) + 1]));
    assertRefused(file, ": is over the limit of 1 MiB");
  }

  @Property(tries = 300, seed = "1")
  void anyBytesGiveTextOrOurOwnError(@ForAll @Size(max = 8) byte[] bytes) throws IOException {
    Path file = Files.write(Files.createTempFile("bytes", ""), bytes);
    try {
      assertThat(TextFile.read(file, 1)).doesNotContain("\0");
    } catch (InputException e) {
      assertThat(e).hasMessageStartingWith(file + ":");
    } finally {
      Files.delete(file);
    }
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> TextFile.read(file, 1))
        .isInstanceOf(InputException.class)
        .hasMessage(file + cause);
  }
}
