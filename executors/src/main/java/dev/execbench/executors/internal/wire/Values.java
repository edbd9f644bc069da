package dev.execbench.executors.internal.wire;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.execbench.exec.Execution;
import dev.execbench.exec.Input;
import dev.execbench.exec.Limits;
import dev.execbench.exec.Program;
import dev.execbench.exec.Status;
import dev.execbench.exec.Toolchain;
import dev.execbench.value.Bytes;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON form of each value that an executor takes or gives. */
final class Values {
  private Values() {}

  static SimpleModule module() {
    SimpleModule module = new SimpleModule();
    via(module, Bytes.class, byte[].class, Bytes::toByteArray, Bytes::of);
    via(module, Duration.class, String.class, Duration::toString, Duration::parse);
    via(module, Program.class, ProgramForm.class, ProgramForm::of, ProgramForm::value);
    via(module, Input.class, InputForm.class, InputForm::of, InputForm::value);
    via(module, Limits.class, LimitsForm.class, LimitsForm::of, LimitsForm::value);
    via(module, Execution.class, ExecutionForm.class, ExecutionForm::of, ExecutionForm::value);
    via(module, Toolchain.class, ToolchainForm.class, ToolchainForm::of, ToolchainForm::value);
    return module;
  }

  private static <T, F> void via(
      SimpleModule module, Class<T> type, Class<F> form, Function<T, F> to, Function<F, T> from) {
    module.addSerializer(
        type,
        new JsonSerializer<T>() {
          @Override
          public void serialize(T value, JsonGenerator out, SerializerProvider provider)
              throws IOException {
            provider.defaultSerializeValue(to.apply(value), out);
          }
        });
    module.addDeserializer(
        type,
        new JsonDeserializer<T>() {
          @Override
          public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return from.apply(context.readValue(in, form));
          }
        });
  }

  record ProgramForm(
      String source,
      Map<String, Bytes> files,
      List<String> arguments,
      List<String> flags,
      @JsonSetter(nulls = Nulls.SET) @Nullable String environment,
      List<String> toolchains,
      List<String> collect,
      boolean localSockets) {
    static ProgramForm of(Program program) {
      checkArgument(program.mounts().isEmpty(), "Mounts travel as archives, not as paths");
      return new ProgramForm(
          program.source(),
          program.files(),
          program.arguments(),
          program.flags(),
          program.environment().orElse(null),
          program.toolchains(),
          program.collect(),
          program.localSockets());
    }

    Program value() {
      Program.Builder program =
          Program.builder(source)
              .files(files)
              .arguments(arguments)
              .flags(flags)
              .toolchains(toolchains)
              .collect(collect)
              .localSockets(localSockets);
      return (environment == null ? program : program.environment(environment)).build();
    }
  }

  record InputForm(Bytes stdin, Map<String, Bytes> files, Limits limits) {
    static InputForm of(Input input) {
      return new InputForm(input.stdin(), input.files(), input.limits());
    }

    Input value() {
      return Input.of(stdin).withFiles(files).withLimits(limits);
    }
  }

  record LimitsForm(
      Duration cpuTime,
      Duration sleepTime,
      long memoryBytes,
      long stackBytes,
      int processes,
      long diskBytes,
      long outputBytes) {
    static LimitsForm of(Limits limits) {
      return new LimitsForm(
          limits.cpuTime(),
          limits.sleepTime(),
          limits.memoryBytes(),
          limits.stackBytes(),
          limits.processes(),
          limits.diskBytes(),
          limits.outputBytes());
    }

    Limits value() {
      Limits usual =
          Limits.builder()
              .cpuTime(cpuTime)
              .memoryBytes(memoryBytes)
              .stackBytes(stackBytes)
              .processes(processes)
              .diskBytes(diskBytes)
              .outputBytes(outputBytes)
              .build();
      return usual.sleepTime().equals(sleepTime)
          ? usual
          : usual.toBuilder().sleepTime(sleepTime).build();
    }
  }

  record ExecutionForm(
      Status status,
      int exitCode,
      Bytes stdout,
      Bytes stderr,
      String detail,
      Duration cpuTime,
      long peakMemoryBytes,
      Map<String, Bytes> files) {
    static ExecutionForm of(Execution run) {
      return new ExecutionForm(
          run.status(),
          run.exitCode(),
          run.stdout(),
          run.stderr(),
          run.detail(),
          run.cpuTime(),
          run.peakMemoryBytes(),
          run.files());
    }

    Execution value() {
      return Execution.builder(status)
          .exitCode(exitCode)
          .stdout(stdout)
          .stderr(stderr)
          .detail(detail)
          .cpuTime(cpuTime)
          .peakMemoryBytes(peakMemoryBytes)
          .files(files)
          .build();
    }
  }

  record ToolchainForm(String language, String version, String isolation) {
    static ToolchainForm of(Toolchain toolchain) {
      return new ToolchainForm(toolchain.language(), toolchain.version(), toolchain.isolation());
    }

    Toolchain value() {
      return Toolchain.of(language, version, isolation);
    }
  }
}
