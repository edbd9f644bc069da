package dev.execbench.suites.codescope.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.executors.judge.TestCase;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class CasesTest {
  @Test
  void readsJsonAndPythonAlike() {
    List<TestCase> wanted = List.of(TestCase.of("1\n", "2"));
    assertThat(Cases.parse("[{'input': '1\\r\\n', 'output': ['2']}]")).isEqualTo(wanted);
    assertThat(Cases.parse("[{\"input\": \"1\\n\", \"output\": 2}]")).isEqualTo(wanted);
    assertThat(Cases.parse("[{'input': '1', 'output': '2'}, {'input': '1'}]")).isEmpty();
  }

  @Property(seed = "1", tries = 500)
  void anyOtherTextHasNoTests(
      @ForAll @Chars({'[', ']', '{', '}', '"', '\'', ':', ',', '1', '\\', ' '}) String text) {
    assertThat(Cases.parse(text)).isEmpty();
  }
}
