package dev.execbench.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Executor;
import dev.execbench.exec.Input;
import dev.execbench.exec.Limits;
import dev.execbench.exec.Prepared;
import dev.execbench.exec.Program;
import dev.execbench.exec.Session;
import dev.execbench.exec.Status;
import dev.execbench.exec.Toolchain;
import dev.execbench.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedExecutionsTest {
  @Test
  void theLeastRecentlyUsedResultMakesRoom() throws Exception {
    List<String> ran = new ArrayList<>();
    Executor executor =
        new Executor() {
          @Override
          public Execution run(Program program, Input input) {
            ran.add(program.source());
            int size = program.source().equals("huge") ? 30_000 : 10_000;
            return Execution.builder(Status.OK).stdout(Bytes.of(new byte[size])).build();
          }

          @Override
          public Toolchain toolchain() {
            throw new UnsupportedOperationException();
          }

          @Override
          public Prepared prepare(Program program) {
            throw new UnsupportedOperationException();
          }

          @Override
          public Session open(Program program, Limits limits) {
            throw new UnsupportedOperationException();
          }
        };
    SharedExecutions shared = new SharedExecutions(25_000);

    for (String source : List.of("a", "b", "a", "c", "huge", "huge", "a", "b")) {
      shared.run(executor, Program.of(source), Input.none());
    }

    assertThat(ran).containsExactly("a", "b", "c", "huge", "huge", "b");
  }
}
