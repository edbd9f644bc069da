package dev.execbench.executors.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.execbench.error.InputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
  @TempDir Path folder;

  @Test
  void keepsFoldersModesAndInnerLinksButNothingFromOutside() throws IOException {
    Path mount = Files.createDirectories(folder.resolve("data/empty")).getParent();
    assertThat(Files.writeString(mount.resolve("run"), "x").toFile().setExecutable(true)).isTrue();
    Files.createSymbolicLink(mount.resolve("inner"), Path.of("run"));
    Files.createSymbolicLink(mount.resolve("outer"), Files.writeString(folder.resolve("key"), "k"));
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    String hash = Archive.of(mount).writeTo(packed);

    Path copy = unpack(packed.toByteArray(), hash, folder);

    assertThat(copy.toFile().list()).containsExactlyInAnyOrder("empty", "run", "inner");
    assertThat(copy.resolve("inner")).isExecutable().hasContent("x");
    assertThatThrownBy(() -> unpack(packed.toByteArray(), "0", folder))
        .hasMessage("The archive cannot be unpacked: its hash is another");
  }

  @Test
  void aCycleOfLinksIsRefused() throws IOException {
    Files.createSymbolicLink(folder.resolve("again"), Path.of("."));
    assertThatThrownBy(() -> Archive.of(folder)).hasMessageEndingWith("a folder that holds it");
  }

  @Test
  void aNameCannotLeaveTheFolder() throws IOException {
    Path outside = folder.resolve("outside");
    for (String name : List.of("../outside", "a/../../outside", outside.toString(), "", ".")) {
      byte[] packed = pack(name);
      assertThatThrownBy(() -> unpack(packed, "0", folder))
          .hasMessage("The archive cannot be unpacked: a name is not plain and relative");
    }
    assertThat(outside).doesNotExist();
  }

  @Test
  void aNameThatIsNotTextIsRefusedAndNotChanged(@TempDir Path mount) throws Exception {
    new ProcessBuilder("bash", "-c", ": > $'a\\xff'").directory(mount.toFile()).start().waitFor();
    // A one-byte encoding has a letter for every byte.
    assumeTrue(Set.of("UTF-8", "ANSI_X3.4-1968").contains(System.getProperty("sun.jnu.encoding")));
    assertThatThrownBy(() -> Archive.of(mount)).hasMessageEndingWith("or set LC_ALL=C.UTF-8");
  }

  @Property(seed = "1", tries = 150)
  void anyDamageGivesAMountOrOurError(@ForAll int place, @ForAll byte damage) throws IOException {
    byte[] packed = pack("a/b");
    packed[Math.floorMod(place, packed.length)] = damage;
    Path scratch = Files.createTempDirectory("archive");
    try {
      assertThat(unpack(packed, Hashing.sha256().hashBytes(packed).toString(), scratch))
          .startsWith(scratch);
    } catch (InputException e) {
      assertThat(e).hasMessageStartingWith("The archive cannot be unpacked: ");
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  /** The folder {@code a}, then a file. */
  private static byte[] pack(String file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeByte('d');
    out.writeUTF("a");
    out.writeByte('f');
    out.writeUTF(file);
    out.writeLong(1);
    out.write(new byte[] {'x', 0});
    return bytes.toByteArray();
  }

  private static Path unpack(byte[] packed, String hash, Path parent) throws IOException {
    Path target = Files.createTempDirectory(parent, "target");
    return Archive.unpack(new ByteArrayInputStream(packed), hash, target, size -> {});
  }
}
