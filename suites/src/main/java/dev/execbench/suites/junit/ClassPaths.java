package dev.execbench.suites.junit;

import com.google.common.base.Splitter;
import dev.execbench.error.InputException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Finds and checks the class path of a {@link JavaTask}. */
final class ClassPaths {
  /** Build tools add these for their tests, but not always to {@code java.class.path}. */
  private static final List<String> JUNIT =
      List.of(
          "org.junit.platform.launcher.core.LauncherFactory",
          "org.junit.platform.engine.TestEngine",
          "org.junit.jupiter.engine.JupiterTestEngine");

  private ClassPaths() {}

  static List<Path> current() {
    Set<Path> entries = new LinkedHashSet<>();
    Splitter.on(File.pathSeparatorChar)
        .omitEmptyStrings()
        .split(System.getProperty("java.class.path", ""))
        .forEach(entry -> add(Path.of(entry), entries));
    for (String name : JUNIT) {
      try {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        CodeSource source =
            Class.forName(name, false, loader).getProtectionDomain().getCodeSource();
        if (source != null) {
          add(Path.of(source.getLocation().toURI()), entries);
        }
      } catch (ClassNotFoundException | URISyntaxException e) {
        // The check names what is missing.
      }
    }
    return List.copyOf(entries);
  }

  /** With what a jar's manifest adds: a long class path is often hidden in an empty jar. */
  private static void add(Path given, Set<Path> entries) {
    Path entry = given.toAbsolutePath().normalize();
    if (!Files.exists(entry) || !entries.add(entry) || Files.isDirectory(entry)) {
      return;
    }
    try (JarFile jar = new JarFile(entry.toFile())) {
      Manifest manifest = jar.getManifest();
      String more = manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
      for (String url : Splitter.on(' ').omitEmptyStrings().split(more == null ? "" : more)) {
        add(Path.of(entry.toUri().resolve(url)), entries);
      }
    } catch (IOException | IllegalArgumentException e) {
      // The JVM passes over what it cannot read, too.
    }
  }

  static void check(List<Path> entries, List<String> testClasses) {
    URL[] urls = new URL[entries.size()];
    try {
      for (int i = 0; i < urls.length; i++) {
        if (!Files.exists(entries.get(i))) {
          throw new InputException(entries.get(i) + ": is on the class path, but does not exist");
        }
        urls[i] = entries.get(i).toUri().toURL();
      }
      try (URLClassLoader loader = new URLClassLoader(urls, null)) {
        JUNIT.forEach(name -> need(loader, name, "junit-jupiter and junit-platform-launcher"));
        testClasses.forEach(name -> need(loader, name, "the folder or jar that holds it"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void need(URLClassLoader loader, String className, String what) {
    if (loader.findResource(className.replace('.', '/') + ".class") == null) {
      throw new InputException(
          "The task's class path lacks %s. Add %s, as JavaTask.currentClassPath() does in a test."
              .formatted(className, what));
    }
  }
}
