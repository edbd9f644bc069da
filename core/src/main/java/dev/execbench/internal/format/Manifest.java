package dev.execbench.internal.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.execbench.exec.Toolchain;
import dev.execbench.model.Prices;
import dev.execbench.model.PromptStyle;
import dev.execbench.result.Grading;
import dev.execbench.result.RunInfo;
import dev.execbench.task.SuiteOptions;
import java.io.IOException;
import java.nio.file.Path;

/**
 * What made a run, and how to make its suite again.
 *
 * @param info with only those notes that cannot be worked out from the attempts
 */
public record Manifest(RunInfo info, SuiteOptions suiteOptions) {
  private static final int FORMAT = 1;

  public byte[] toJson() {
    return Json.pretty(
        out -> {
          out.writeNumberField("execbenchFormat", FORMAT);
          out.writeStringField("version", info.version());
          out.writeStringField("suite", info.suite());
          out.writeObjectFieldStart("suiteOptions");
          Json.optional(out, "data", suiteOptions.data().map(Path::toString));
          out.writeBooleanField("starter", suiteOptions.starter());
          Json.strings(out, "settings", suiteOptions.settings());
          out.writeEndObject();
          out.writeNumberField("suiteSize", info.suiteSize());
          out.writeStringField("dataHash", info.dataHash());
          out.writeStringField("promptHash", info.promptHash());
          out.writeStringField("model", info.model());
          Json.optional(out, "label", info.label());
          Json.constant(out, "style", info.style());
          ModelJson.writeSampling(out, info.sampling());
          Json.constant(out, "grading", info.grading());
          Json.strings(out, "settings", info.settings());
          if (info.prices().isPresent()) {
            out.writeObjectFieldStart("prices");
            out.writeNumberField("inputPerMillion", info.prices().get().inputPerMillion());
            out.writeNumberField("outputPerMillion", info.prices().get().outputPerMillion());
            out.writeEndObject();
          }
          Json.objects(out, "toolchains", info.toolchains(), Manifest::writeToolchain);
          Json.strings(out, "notes", info.notes());
        });
  }

  /** Reads a manifest, or throws {@link IllegalArgumentException} with the cause. */
  public static Manifest parse(byte[] bytes) {
    Fields in = Json.parse(bytes);
    if (!in.has("execbenchFormat")) {
      throw new IllegalArgumentException("it is not the manifest of an ExecBench run");
    }
    long format = in.integer("execbenchFormat");
    if (format != FORMAT) {
      throw new IllegalArgumentException(
          "it has format "
              + format
              + ", and this ExecBench reads format "
              + FORMAT
              + "; use the version that wrote it, or a later one");
    }
    RunInfo.Builder info =
        RunInfo.builder(in.text("suite"), in.text("model"))
            .version(in.text("version"))
            .suiteSize(in.count("suiteSize"))
            .dataHash(in.text("dataHash"))
            .promptHash(in.text("promptHash"))
            .style(in.constant("style", PromptStyle.values()))
            .sampling(ModelJson.readSampling(in))
            .grading(in.constant("grading", Grading.values()))
            .settings(in.textMap("settings"))
            .toolchains(in.objects("toolchains", Manifest::readToolchain))
            .notes(in.texts("notes"));
    in.optionalText("label").ifPresent(info::label);
    if (in.has("prices")) {
      Fields prices = in.object("prices");
      info.prices(
          Prices.perMillionTokens(
              prices.number("inputPerMillion"), prices.number("outputPerMillion")));
    }
    Fields made = in.object("suiteOptions");
    SuiteOptions.Builder options =
        SuiteOptions.builder().starter(made.flag("starter")).settings(made.textMap("settings"));
    made.optionalText("data").map(Path::of).ifPresent(options::data);
    return new Manifest(info.build(), options.build());
  }

  private static void writeToolchain(JsonGenerator out, Toolchain toolchain) throws IOException {
    out.writeStringField("language", toolchain.language());
    out.writeStringField("version", toolchain.version());
    out.writeStringField("isolation", toolchain.isolation());
  }

  private static Toolchain readToolchain(Fields in) {
    return Toolchain.of(in.text("language"), in.text("version"), in.text("isolation"));
  }
}
