package dev.execbench.scoring.text;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/**
 * METEOR (Banerjee and Lavie, 2005) as NLTK computes it, on lower-cased words between white space.
 * Words are matched exactly, then by stem, then as WordNet synonyms. With precision P and recall R
 * it is {@code PR / (0.9 P + 0.1 R) * (1 - 0.5 (chunks / matches)^3)}: from 0 to just under 1, and
 * 0 where nothing matches. Immutable and thread-safe.
 */
public final class Meteor {
  private final WordNet wordNet;

  private Meteor(WordNet wordNet) {
    this.wordNet = wordNet;
  }

  /**
   * Reads a WordNet database: a folder, zip or jar with its files. NLTK's is version 3.0.
   *
   * @throws dev.execbench.error.InputException if it is not one
   */
  public static Meteor with(Path wordNet) {
    return new Meteor(WordNet.at(wordNet));
  }

  /** The score of one pair. */
  public double score(String reference, String candidate) {
    List<String> wanted = Words.of(reference.toLowerCase(Locale.ROOT));
    List<String> given = Words.of(candidate.toLowerCase(Locale.ROOT));
    int[] partner = new int[given.size()];
    Arrays.fill(partner, -1);
    boolean[] taken = new boolean[wanted.size()];
    match(wanted, given, partner, taken, Set::of);
    wanted = wanted.stream().map(Stemmer::stem).toList();
    given = given.stream().map(Stemmer::stem).toList();
    match(wanted, given, partner, taken, Set::of);
    // NLTK looks up the stems, not the words, and so misses some synonyms.
    match(wanted, given, partner, taken, wordNet::synonyms);

    double matches = 0;
    double chunks = 0;
    for (int i = 0; i < partner.length; i++) {
      if (partner[i] >= 0) {
        matches++;
        chunks += i > 0 && partner[i - 1] >= 0 && partner[i - 1] + 1 == partner[i] ? 0 : 1;
      }
    }
    if (matches == 0) {
      return 0;
    }
    double mean = matches / (0.9 * wanted.size() + 0.1 * given.size());
    return mean * (1 - 0.5 * Math.pow(chunks / matches, 3));
  }

  /** From the end, gives each unmatched word the last free word that may stand for it. */
  private static void match(
      List<String> wanted,
      List<String> given,
      int[] partner,
      boolean[] taken,
      Function<String, Set<String>> equivalents) {
    for (int i = given.size() - 1; i >= 0; i--) {
      Set<String> fitting = partner[i] < 0 ? equivalents.apply(given.get(i)) : Set.of();
      for (int j = wanted.size() - 1; j >= 0 && partner[i] < 0; j--) {
        if (!taken[j] && fitting.contains(wanted.get(j))) {
          partner[i] = j;
          taken[j] = true;
        }
      }
    }
  }
}
