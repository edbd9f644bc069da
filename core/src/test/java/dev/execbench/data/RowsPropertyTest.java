package dev.execbench.data;

import static dev.execbench.data.RowsTest.read;
import static dev.execbench.data.RowsTest.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.error.InputException;
import java.io.IOException;
import java.util.Arrays;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RowsPropertyTest {
  private static final String SAMPLE =
      "[{\"id\": \"é\\n\", \"n\": [1, -2.5e3, null]},\n{\"o\": {\"t\": true, \"u\": \"\\u00e9\"}}]";

  @Property(seed = "1", tries = 500)
  void anyBytesGiveRowsOrOurError(@ForAll byte[] bytes) {
    readOrRefuse(bytes);
  }

  @Property(seed = "2", tries = 2000)
  void anyDamageGivesRowsOrOurError(
      @ForAll @IntRange(max = 99) int at, @ForAll byte value, @ForAll boolean zipped)
      throws IOException {
    byte[] bytes = zipped ? RowsTest.gzip(utf8(SAMPLE)) : utf8(SAMPLE);
    bytes[at % bytes.length] = value;
    readOrRefuse(bytes);
  }

  @Example
  void aFileCutAnywhereIsRefused() throws IOException {
    for (byte[] whole : new byte[][] {utf8(SAMPLE), RowsTest.gzip(utf8(SAMPLE))}) {
      for (int size = 1; size < whole.length; size++) {
        byte[] cut = Arrays.copyOf(whole, size);
        assertThatThrownBy(() -> read(cut)).isInstanceOf(InputException.class);
      }
    }
  }

  private static void readOrRefuse(byte[] bytes) {
    try {
      for (Row row : read(bytes)) {
        assertThat(read(utf8(row.json())).get(0).json()).isEqualTo(row.json());
      }
    } catch (InputException e) {
      assertThat(e.getMessage())
          .matches("(?s)f:\\d+: \\P{Cc}+")
          .doesNotContain("Source:", "Feature");
    }
  }
}
