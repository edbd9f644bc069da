package dev.execbench.suites.codescope;

import static com.google.common.base.Preconditions.checkArgument;

import dev.execbench.result.Metric;
import dev.execbench.suites.codescope.internal.Part;
import dev.execbench.suites.codescope.internal.ResultFile;
import dev.execbench.suites.codescope.internal.generation.DebugSuccessRate;
import dev.execbench.suites.codescope.internal.generation.Goal;
import dev.execbench.suites.codescope.internal.generation.OptAtK;
import dev.execbench.suites.codescope.internal.generation.Optimization;
import dev.execbench.suites.codescope.internal.generation.Repair;
import dev.execbench.suites.codescope.internal.generation.Synthesis;
import dev.execbench.suites.codescope.internal.generation.Translation;
import dev.execbench.suites.codescope.internal.testing.Testing;
import dev.execbench.suites.codescope.internal.understanding.Review;
import dev.execbench.suites.codescope.internal.understanding.Smell;
import dev.execbench.suites.codescope.internal.understanding.Summarization;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * CodeScope (Yan et al., 2024): four ways of understanding code and four of writing it, in many
 * languages.
 *
 * <pre>{@code
 * Results results = Evaluation.of(CodeScope.SMELL.suite()).model(model).run();
 * Classification.f1().scoreBy("length", results);
 * }</pre>
 *
 * <p>Tasks have the tag {@code language}, and where they apply {@code length}, {@code difficulty},
 * {@code efficiency}, {@code source} and {@code pair}.
 */
public enum CodeScope {
  SUMMARIZATION("describe what a program does", Summarization::new),
  SMELL("name the smell in a piece of code", Smell::new),
  REVIEW("say whether a change needs a comment, and write it", Review::new),
  TESTING("write tests that cover a program", Testing::new),
  SYNTHESIS("solve a problem in one of 14 languages", Synthesis::new),
  TRANSLATION("port a program to another language", Translation::new),
  REPAIR("fix a failing program", Repair::new),
  OPTIMIZATION("make a program faster or smaller", Optimization::new);

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // A constructor.
  private final Supplier<Part> part;

  CodeScope(String description, Supplier<Part> part) {
    this.description = description;
    this.part = part;
  }

  /** The suite's name on the command line, such as {@code codescope-smell}. */
  public String id() {
    return "codescope-" + name().toLowerCase(Locale.ROOT);
  }

  /** The suite on the authors' data, where it has a data set; the others need a path. */
  public Suite suite() {
    return suite(SuiteOptions.DEFAULT);
  }

  public Suite suite(SuiteOptions options) {
    return part.get().suite(id(), options);
  }

  /** The suite's usual scores. */
  public List<Metric> metrics() {
    return part.get().metrics();
  }

  /**
   * The replies in one of the authors' result files, by the id of the task in {@code suite} whose
   * problem the row holds; or empty if the file is of another kind.
   */
  public Optional<Map<String, List<String>>> answers(Suite suite, Path file) {
    return ResultFile.read(part.get(), suite, file);
  }

  /** DSR@K: the share of programs that pass after at most {@code rounds} rounds of repair. */
  public static Metric debugSuccessRate(int rounds) {
    checkArgument(rounds >= 1, "DSR@K needs K of at least 1, not %s", rounds);
    return new DebugSuccessRate(rounds);
  }

  /** Opt@K for time: the chance that one of k samples is right and faster than the original. */
  public static Metric optimizedTime(int k) {
    return new OptAtK(k, Goal.TIME);
  }

  /** Opt@K for memory. */
  public static Metric optimizedMemory(int k) {
    return new OptAtK(k, Goal.MEMORY);
  }

  String description() {
    return description;
  }
}
