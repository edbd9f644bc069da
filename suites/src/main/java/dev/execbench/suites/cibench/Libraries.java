package dev.execbench.suites.cibench;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Pattern;

/** The names of the libraries that notebooks are about, and the authors' groups of them. */
final class Libraries {
  private static final Pattern SEPARATOR = Pattern.compile("[&和]");
  private static final Pattern DEEP =
      Pattern.compile("(?m)^[ \\t]*+(?:import|from) ++(?:torch|tensorflow|keras)");

  private Libraries() {}

  /** One spelling for a list of libraries. */
  static String normal(String modules) {
    return SEPARATOR
        .splitAsStream(modules)
        .map(name -> name.strip().toLowerCase(Locale.ROOT))
        .filter(name -> !name.isEmpty() && !name.equals("none"))
        .collect(joining("&"));
  }

  static String category(String module) {
    return switch (module) {
      case "pandas" -> "data manipulation";
      case "matplotlib", "seaborn" -> "visualization";
      case "sklearn", "scikit-learn", "lightgbm", "pytorch", "tensorflow" -> "modeling";
      case "nltk" -> "language processing";
      case "opencv" -> "image processing";
      case "scipy" -> "mathematics";
      default -> "other";
    };
  }

  static boolean importsDeepLearning(String code) {
    return DEEP.matcher(code).find();
  }
}
