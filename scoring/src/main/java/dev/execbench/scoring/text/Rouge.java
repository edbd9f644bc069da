package dev.execbench.scoring.text;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * ROUGE (Lin, 2004) as Google's {@code rouge-score} computes it without stemming: the harmonic mean
 * of precision and recall, from 0 to 1. Thread-safe.
 *
 * <p>Tokens are the runs of ASCII letters and digits of the lower-cased text, so a text in another
 * script has none. Where either text has no token the score is 0.
 */
public final class Rouge {
  private static final Pattern TOKEN = Pattern.compile("[a-z0-9]+");

  private Rouge() {}

  /** ROUGE-1: the overlap of single tokens, in any order. */
  public static double unigrams(String reference, String candidate) {
    List<String> wanted = tokens(reference);
    List<String> given = tokens(candidate);
    int shared =
        Multisets.intersection(HashMultiset.create(wanted), HashMultiset.create(given)).size();
    return harmonicMean(shared, wanted.size(), given.size());
  }

  /** ROUGE-L: the longest common subsequence. It takes time in the product of the two lengths. */
  public static double longestSubsequence(String reference, String candidate) {
    List<String> wanted = tokens(reference);
    List<String> given = tokens(candidate);
    int[] row = new int[wanted.size() + 1];
    for (String token : given) {
      int diagonal = 0;
      for (int i = 1; i < row.length; i++) {
        int above = row[i];
        row[i] = token.equals(wanted.get(i - 1)) ? diagonal + 1 : Math.max(above, row[i - 1]);
        diagonal = above;
      }
    }
    return harmonicMean(row[wanted.size()], wanted.size(), given.size());
  }

  private static double harmonicMean(int shared, int wanted, int given) {
    return shared == 0 ? 0 : 2.0 * shared / (wanted + given);
  }

  private static List<String> tokens(String text) {
    return TOKEN.matcher(text.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
  }
}
