package dev.execbench.scoring.text;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Streams;
import dev.execbench.result.Metric;
import dev.execbench.scoring.PooledMetric;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * BLEU-4 over a corpus (Papineni et al., 2002), as Hugging Face's {@code evaluate} computes it: the
 * 13a tokenizer, case kept, no smoothing. It is the geometric mean of the precisions of 1- to
 * 4-grams, times a penalty for brevity, from 0 to 1; and 0 where no 4-gram is shared. Thread-safe.
 */
public final class Bleu {
  private static final int ORDER = 4;
  private static final Pattern SYMBOL = Pattern.compile("([{-~\\[-` -&(-+:-@/])");
  private static final Pattern STOP_AFTER_TEXT = Pattern.compile("([^0-9])([.,])");
  private static final Pattern STOP_BEFORE_TEXT = Pattern.compile("([.,])([^0-9])");
  private static final Pattern DASH_AFTER_DIGIT = Pattern.compile("([0-9])-");
  private static final List<String> SHARED =
      List.of("shared-1", "shared-2", "shared-3", "shared-4");
  private static final String WORDS = "words";
  private static final String REFERENCE_WORDS = "reference-words";

  private Bleu() {}

  /**
   * The score of a corpus, in which each candidate has the reference at its own index.
   *
   * @throws IllegalArgumentException if the lists differ in length
   */
  public static double score(List<String> references, List<String> candidates) {
    checkArgument(
        references.size() == candidates.size(),
        "There are %s references for %s candidates",
        references.size(),
        candidates.size());
    return pooled(Streams.zip(references.stream(), candidates.stream(), Bleu::counts).toList());
  }

  /** What {@link #metric} needs of one pair, for a task to record as a step's measurements. */
  public static Map<String, Double> counts(String reference, String candidate) {
    List<String> wanted = tokens(reference);
    List<String> given = tokens(candidate);
    Map<String, Double> counts = new HashMap<>();
    counts.put(WORDS, (double) given.size());
    counts.put(REFERENCE_WORDS, (double) wanted.size());
    for (int n = 1; n <= ORDER; n++) {
      int shared = Multisets.intersection(grams(wanted, n), grams(given, n)).size();
      counts.put(SHARED.get(n - 1), (double) shared);
    }
    return counts;
  }

  /** The metric {@code bleu}, over the steps of {@code kind}, which hold {@link #counts}. */
  public static Metric metric(String kind) {
    return PooledMetric.of(
        "bleu", kind, steps -> pooled(steps.stream().map(s -> s.step().measurements()).toList()));
  }

  private static double pooled(List<Map<String, Double>> pairs) {
    double[] shared = new double[ORDER];
    double[] possible = new double[ORDER];
    double wanted = 0;
    for (Map<String, Double> pair : pairs) {
      double words = requireNonNull(pair.get(WORDS));
      wanted += requireNonNull(pair.get(REFERENCE_WORDS));
      for (int i = 0; i < ORDER; i++) {
        shared[i] += requireNonNull(pair.get(SHARED.get(i)));
        possible[i] += Math.max(0, words - i);
      }
    }
    if (shared[ORDER - 1] == 0) {
      return 0;
    }
    double logarithm = Math.min(0, 1 - wanted / possible[0]);
    for (int i = 0; i < ORDER; i++) {
      logarithm += Math.log(shared[i] / possible[i]) / ORDER;
    }
    return Math.exp(logarithm);
  }

  private static Multiset<List<String>> grams(List<String> tokens, int n) {
    Multiset<List<String>> grams = HashMultiset.create();
    for (int i = 0; i + n <= tokens.size(); i++) {
      grams.add(tokens.subList(i, i + n));
    }
    return grams;
  }

  private static List<String> tokens(String text) {
    String line =
        text.replace("<skipped>", "")
            .replace("-\n", "")
            .replace('\n', ' ')
            .replace("&quot;", "\"")
            .replace("&amp;", "&")
            .replace("&lt;", "<")
            .replace("&gt;", ">");
    line = SYMBOL.matcher(" " + line + " ").replaceAll(" $1 ");
    line = STOP_AFTER_TEXT.matcher(line).replaceAll("$1 $2 ");
    line = STOP_BEFORE_TEXT.matcher(line).replaceAll(" $1 $2");
    return Words.of(DASH_AFTER_DIGIT.matcher(line).replaceAll("$1 - "));
  }
}
