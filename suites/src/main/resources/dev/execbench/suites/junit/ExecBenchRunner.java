package dev.execbench.runner;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs in the sandbox with an answer and its tests, and says how each test ended. */
public final class ExecBenchRunner implements TestExecutionListener {
  private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
  private final Map<String, String> names = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final String mark;
  private TestPlan plan;

  private ExecBenchRunner(String mark) {
    this.mark = mark;
  }

  /** Takes the answer's class, the tests given as source, and the tests on the class path. */
  public static void main(String[] arguments) throws IOException {
    ExecBenchRunner runner = new ExecBenchRunner(Files.readString(Path.of("mark")));
    Files.delete(Path.of("mark"));
    System.setOut(System.err);
    try {
      runner.run(arguments[0], arguments[1], arguments[2]);
    } catch (Throwable e) {
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
    Runtime.getRuntime().halt(0); // Without waiting for a thread that the answer left.
  }

  private void run(String answer, String fromSource, String fromClassPath) {
    // Otherwise the tests could pass on a class of that name from the class path.
    if (!compiledWithUs(answer)) {
      say("misnamed", "", "The answer does not define " + answer + ".");
      return;
    }
    for (String test : fromClassPath.split(" ")) {
      if (compiledWithUs(test)) {
        say("misnamed", "", "The answer defines " + test + ", which is a test.");
        return;
      }
    }
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    for (String test : (fromSource + " " + fromClassPath).strip().split(" ")) {
      request.selectors(DiscoverySelectors.selectClass(test));
    }
    LauncherConfig config =
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine())
            .build();
    LauncherFactory.create(config).execute(request.build(), this);
    say("ended", "", "");
  }

  private static boolean compiledWithUs(String className) {
    // The folder of what was compiled comes first.
    String folder = System.getProperty("java.class.path").split(":")[0];
    return Files.exists(Path.of(folder, className.replace('.', '/') + ".class"));
  }

  @Override
  public synchronized void testPlanExecutionStarted(TestPlan started) {
    plan = started;
    plan.getRoots().forEach(root -> sayOfTests("planned", root));
  }

  @Override
  public synchronized void dynamicTestRegistered(TestIdentifier test) {
    sayOfTests("planned", test);
  }

  @Override
  public synchronized void executionSkipped(TestIdentifier test, String reason) {
    sayOfTests("disabled", test);
  }

  @Override
  public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
      Throwable cause = result.getThrowable().orElse(null);
      String kind = cause instanceof AssertionError ? "wrong" : "crashed";
      // Said before asking the answer's own exception for its words, which may throw.
      say(kind, name(test), "");
      String detail = String.valueOf(cause);
      say(kind, name(test), detail.substring(0, Math.min(1000, detail.length())));
    } else if (test.isTest()) {
      say("passed", name(test), "");
    }
  }

  private void sayOfTests(String event, TestIdentifier node) {
    if (node.isTest()) {
      say(event, name(node), "");
    }
    plan.getChildren(node).forEach(child -> sayOfTests(event, child));
  }

  /** Its path of display names, numbered if another test has the same. */
  private String name(TestIdentifier test) {
    String name = names.get(test.getUniqueId());
    if (name == null) {
      TestIdentifier parent = plan.getParent(test).orElse(null);
      boolean top = parent == null || parent.getParentId().isEmpty();
      String path = (top ? "" : name(parent) + " > ") + test.getDisplayName();
      // As the reader will see it, so that two names cannot become one on the way.
      path = new String(path.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
      name = path;
      for (int count = 2; !taken.add(name); count++) {
        name = path + " (" + count + ")";
      }
      names.put(test.getUniqueId(), name);
    }
    return name;
  }

  private void say(String event, String name, String detail) {
    String line = "\n" + String.join(" ", mark, event, hex(name), hex(detail), ".") + "\n";
    try {
      out.write(line.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
  }
}
