package dev.execbench.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class UserFilesTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAFileAsWindowsSavesIt(String charset, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "\ufeffé\r\n😀", Charset.forName(charset));
    assertThat(UserFiles.text(file)).isEqualTo("é\n😀");
  }

  @Test
  void namesWhatIsWrong(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "ok\ncafé", ISO_8859_1);
    assertThatThrownBy(() -> UserFiles.text(file))
        .hasMessage(file + ":2: is not UTF-8 text; save it as UTF-8");
    Files.writeString(file, "no mark", UTF_16LE);
    assertThatThrownBy(() -> UserFiles.text(file)).hasMessageContaining(":1: is not UTF-8");
    Files.writeString(file, "x".repeat((1 << 20) + 1));
    assertThatThrownBy(() -> UserFiles.text(file))
        .hasMessage(file + ": is over the limit of 1 MiB");
    assertThatThrownBy(() -> UserFiles.text(folder))
        .hasMessageEndingWith("is a folder, not a file");
  }

  @Property(tries = 200, seed = "1")
  void anyBytesGiveTextOrOurOwnError(@ForAll @Size(max = 6) byte[] bytes) throws IOException {
    Path file = Files.write(Files.createTempFile("bytes", ""), bytes);
    try {
      assertThat(UserFiles.text(file)).doesNotContain("\0");
    } catch (InputException e) {
      assertThat(e).hasMessageEndingWith("save it as UTF-8");
    } finally {
      Files.delete(file);
    }
  }
}
