package dev.execbench.suites.internal.python;

import dev.execbench.exec.Program;
import dev.execbench.suites.internal.Resources;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes one source of a Python resource and the resources that it imports. The executor compiles a
 * constant source once, where an import would cost every check a compile.
 */
final class Programs {
  private static final List<String> MODULES = List.of("codec", "screen", "wire");

  private Programs() {}

  static Program load(String name) {
    return Program.of(source(name, new HashSet<>()));
  }

  private static String source(String name, Set<String> included) {
    if (!included.add(name)) {
      return "";
    }
    StringBuilder out = new StringBuilder();
    for (String line : Resources.text(Programs.class, name + ".py").split("\n", -1)) {
      String module = line.startsWith("from ") ? line.substring(5, line.indexOf(' ', 5)) : "";
      out.append(MODULES.contains(module) ? source(module, included) : line).append('\n');
    }
    return out.toString();
  }
}
