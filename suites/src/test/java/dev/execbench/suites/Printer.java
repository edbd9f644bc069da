package dev.execbench.suites;

import dev.execbench.exec.Execution;
import dev.execbench.exec.Executor;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.exec.Input;
import dev.execbench.exec.Limits;
import dev.execbench.exec.Prepared;
import dev.execbench.exec.Program;
import dev.execbench.exec.Session;
import dev.execbench.exec.Status;
import dev.execbench.exec.Toolchain;
import dev.execbench.value.Bytes;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;

/** Executors whose every program prints one text, which lets a test feed the readers of output. */
public record Printer(String text) implements ExecutorSet, Executor, Prepared {
  @Override
  public Executor get(String language) {
    return this;
  }

  @Override
  public Set<String> languages() {
    return Set.of();
  }

  @Override
  public int parallelism() {
    return 1;
  }

  @Override
  public Toolchain toolchain() {
    return Toolchain.of("any", "1", "none");
  }

  @Override
  public Prepared prepare(Program program) {
    return this;
  }

  @Override
  public Optional<Execution> compileError() {
    return Optional.empty();
  }

  @Override
  public Execution run(Input input) {
    return Execution.builder(Status.OK).stdout(Bytes.of(text)).build();
  }

  @Override
  public Session open(Program program, Limits limits) {
    Iterator<String> lines = text.lines().limit(100).iterator();
    return new Session() {
      @Override
      public void send(String line) {}

      @Override
      public Optional<String> receive() {
        return lines.hasNext() ? Optional.of(lines.next()) : Optional.empty();
      }

      @Override
      public Optional<String> receive(Duration timeout) {
        return receive();
      }

      @Override
      public Execution finish() {
        return Execution.builder(Status.OK).build();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void close() {}
}
