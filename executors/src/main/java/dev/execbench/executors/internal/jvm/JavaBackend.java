package dev.execbench.executors.internal.jvm;

import dev.execbench.executors.internal.jvm.guest.CompileServer;
import dev.execbench.executors.internal.toolchain.Workshop;
import java.util.List;

/** Java, through a warm {@code javac}. */
public final class JavaBackend extends JvmBackend {
  /** Not a failure to start a thread, which is the process limit. */
  public static final String OUT_OF_MEMORY =
      "java\\.lang\\.OutOfMemoryError(?!: unable to create)[^\\n]*";

  private final Workshop workshop;
  private final Jvm jvm;
  private final CompileServers servers;

  public JavaBackend(Workshop workshop) throws InterruptedException {
    this.workshop = workshop;
    this.jvm = new Jvm(workshop, List.of(), List.of());
    // A program's runs take several times as long as its compilation.
    int most = (workshop.sandbox().workers() + 3) / 4;
    this.servers = new CompileServers(workshop, jvm.server(List.of(), "javac"), most);
  }

  @Override
  public String version() throws InterruptedException {
    return workshop.version();
  }

  @Override
  Jvm jvm() {
    return jvm;
  }

  @Override
  CompileServers servers() {
    return servers;
  }

  @Override
  String sourceFile(String source) {
    return PublicType.in(source).orElse("Main") + ".java";
  }

  @Override
  List<String> options() {
    return List.of(
        "-encoding",
        "UTF-8",
        "-proc:none",
        // Even with no processing, javac starts the plug-ins that it finds on the class path.
        "-processorpath",
        CompileServer.EMPTY,
        "-sourcepath",
        CompileServer.EMPTY,
        // Otherwise each run spends tens of milliseconds linking its first concatenation.
        "-XDstringConcat=inline");
  }
}
