package dev.execbench.scoring.text;

import com.google.common.base.Splitter;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Porter's stemmer (1980), in the variant that NLTK's METEOR uses. The stemmers of Lucene and
 * OpenNLP give other stems for words as common as "dying", "says" and "ties".
 */
final class Stemmer {
  private static final Map<String, String> IRREGULAR =
      table(
          "sky>sky skies>sky dying>die lying>lie tying>tie news>news innings>inning inning>inning"
              + " outings>outing outing>outing cannings>canning canning>canning howe>howe"
              + " proceed>proceed exceed>exceed succeed>succeed");
  private static final Map<String, String> PLURAL = table("sses>ss ies>i ss>ss s>");
  private static final Map<String, String> COMPOUND =
      table(
          "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble entli>ent eli>e ousli>ous"
              + " ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous"
              + " aliti>al iviti>ive biliti>ble fulli>ful ogi>og");
  private static final Map<String, String> DERIVED =
      table("icate>ic ative> alize>al iciti>ic ical>ic ful> ness>");
  private static final Map<String, String> RESIDUAL =
      table(
          "al> ance> ence> er> ic> able> ible> ant> ement> ment> ent> ou> ism> ate> iti> ous> ive>"
              + " ize>");

  private Stemmer() {}

  /** The stem of a lower-case word. */
  static String stem(String word) {
    if (IRREGULAR.containsKey(word) || word.length() <= 2) {
      return IRREGULAR.getOrDefault(word, word);
    }
    String stem = word.matches(".ies") ? cut(word, 1) : replace(word, PLURAL, 0);
    stem = withoutTense(stem);
    if (stem.length() > 2 && stem.endsWith("y") && shape(cut(stem, 1)).endsWith("c")) {
      stem = cut(stem, 1) + "i";
    }
    if (stem.endsWith("alli") && measure(cut(stem, 4)) > 0) {
      stem = cut(stem, 2);
    }
    if (!stem.endsWith("ogi") || stem.endsWith("logi")) {
      stem = replace(stem, COMPOUND, 1);
    }
    stem = replace(stem, DERIVED, 1);
    if (stem.endsWith("sion") || stem.endsWith("tion")) {
      stem = measure(cut(stem, 3)) > 1 ? cut(stem, 3) : stem;
    } else {
      stem = replace(stem, RESIDUAL, 2);
    }
    if (stem.endsWith("e") && measure(cut(stem, 1)) > (endsShort(cut(stem, 1)) ? 1 : 0)) {
      stem = cut(stem, 1);
    }
    return stem.endsWith("ll") && measure(cut(stem, 1)) > 1 ? cut(stem, 1) : stem;
  }

  private static String withoutTense(String word) {
    if (word.endsWith("ied")) {
      return cut(word, word.length() == 4 ? 1 : 2);
    }
    if (word.endsWith("eed")) {
      return measure(cut(word, 3)) > 0 ? cut(word, 1) : word;
    }
    int ending = word.endsWith("ed") ? 2 : word.endsWith("ing") ? 3 : 0;
    String stem = cut(word, ending);
    if (ending == 0 || !shape(stem).contains("v")) {
      return word;
    }
    char last = stem.charAt(stem.length() - 1);
    if (cut(stem, 1).endsWith(String.valueOf(last)) && shape(stem).endsWith("c")) {
      return "lsz".indexOf(last) < 0 ? cut(stem, 1) : stem;
    }
    boolean lostAnE = Stream.of("at", "bl", "iz").anyMatch(stem::endsWith);
    return lostAnE || (measure(stem) == 1 && endsShort(stem)) ? stem + "e" : stem;
  }

  /** Applies the first rule whose suffix fits, if what is left has at least that measure. */
  private static String replace(String word, Map<String, String> rules, int leastMeasure) {
    for (Map.Entry<String, String> rule : rules.entrySet()) {
      if (word.endsWith(rule.getKey())) {
        String rest = cut(word, rule.getKey().length());
        return measure(rest) >= leastMeasure ? rest + rule.getValue() : word;
      }
    }
    return word;
  }

  private static boolean endsShort(String word) {
    String shape = shape(word);
    return shape.equals("vc")
        || (shape.endsWith("cvc") && "wxy".indexOf(word.charAt(word.length() - 1)) < 0);
  }

  /** How often a consonant follows a vowel. */
  private static int measure(String word) {
    String shape = shape(word);
    return (shape.length() - shape.replace("vc", "").length()) / 2;
  }

  /** A c for each consonant and a v for each vowel. A y after a consonant is a vowel. */
  private static String shape(String word) {
    StringBuilder shape = new StringBuilder();
    for (int i = 0; i < word.length(); i++) {
      char letter = word.charAt(i);
      boolean vowelY = letter == 'y' && i > 0 && shape.charAt(i - 1) == 'c';
      shape.append(vowelY || "aeiou".indexOf(letter) >= 0 ? 'v' : 'c');
    }
    return shape.toString();
  }

  private static String cut(String word, int letters) {
    return word.substring(0, word.length() - letters);
  }

  private static Map<String, String> table(String rules) {
    return Splitter.on(' ').withKeyValueSeparator('>').split(rules);
  }
}
