package dev.execbench.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValueAgainstCpythonTest {
  @TempDir Path folder;

  @Test
  void readsComparesAndWritesAsCpythonDoes() throws Exception {
    List<String> written = new ArrayList<>();
    int equal = 0;
    for (String line : oracle("generate", List.of())) {
      String[] fields = line.split(" ", -1);
      String what = text(fields[0]) + " == " + text(fields[1]);
      Optional<Value> left = Value.parse(text(fields[0]));
      Optional<Value> right = Value.parse(text(fields[1]));
      if (left.isPresent() && right.isPresent()) {
        boolean same = left.get().pythonEquals(right.get());
        assertThat(same ? "True" : "False").as("%s", what).isEqualTo(fields[2]);
        equal += same ? 1 : 0;
        written.add(
            fields[0] + " " + HexFormat.of().formatHex(left.get().toString().getBytes(UTF_8)));
      } else if (fields[3].equals("False")) {
        assertThat(fields[2]).as("%s was not understood", what).isEqualTo("error");
      }
    }
    assertThat(equal).isBetween(1000, written.size() - 1000);
    assertThat(oracle("verify", written)).isEmpty();
  }

  private static String text(String hex) {
    return new String(HexFormat.of().parseHex(hex), UTF_8);
  }

  private List<String> oracle(String mode, List<String> input) throws Exception {
    Path script = Path.of(ValueAgainstCpythonTest.class.getResource("oracle.py").toURI());
    Path out = folder.resolve("out");
    Process python =
        new ProcessBuilder(Needs.program("python3").toString(), script.toString(), mode)
            .redirectInput(Files.write(folder.resolve("in"), input).toFile())
            .redirectOutput(out.toFile())
            .redirectErrorStream(true)
            .start();
    int exitCode = python.waitFor();
    List<String> lines = Files.readAllLines(out);
    assertThat(exitCode).as(() -> String.join("\n", lines)).isZero();
    return lines;
  }
}
