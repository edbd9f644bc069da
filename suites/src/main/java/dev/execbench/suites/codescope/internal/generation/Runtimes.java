package dev.execbench.suites.codescope.internal.generation;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The judges' names for a language's versions, such as {@code GNU C++11} or {@code dmd 2.105.0
 * win32}. They have no fixed list, so a name counts only where it changes how a program compiles.
 */
final class Runtimes {
  private static final Pattern PYTHON_2 = Pattern.compile("(?i)(?:python|pypy) ?2.*");
  private static final Pattern STANDARD = Pattern.compile("\\+\\+(0x|11|14|20)\\b");
  private static final Pattern EDITION = Pattern.compile("2015|2018");

  private Runtimes() {}

  static boolean isPython2(String name) {
    return PYTHON_2.matcher(name.strip()).matches();
  }

  /** The executor for the version {@code name} of {@code language}. */
  static String executor(String language, String name) {
    Matcher standard = STANDARD.matcher(name);
    if (language.equals("cpp") && standard.find()) {
      return "GNU C++" + standard.group(1);
    }
    Matcher edition = EDITION.matcher(name);
    if (language.equals("rust") && edition.find()) {
      return "Rust " + edition.group();
    }
    return language.equals("c") && name.contains("C11") ? "GNU C11" : language;
  }
}
