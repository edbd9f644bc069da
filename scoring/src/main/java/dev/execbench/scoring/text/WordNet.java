package dev.execbench.scoring.text;

import com.google.common.base.Splitter;
import dev.execbench.error.InputException;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The synonyms in a WordNet database, found from inflected forms as NLTK finds them. */
final class WordNet {
  private static final Map<String, String> ENDINGS =
      Map.of(
          "noun", "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
          "verb", "s> ies>y es>e es> ed>e ed> ing>e ing>",
          "adj", "er> est> er>e est>e",
          "adv", "");
  private static final Pattern POSITION_MARK = Pattern.compile("\\(.*\\)$");

  private record Part(
      List<String> endings, Map<String, List<String>> irregular, Map<String, Set<String>> senses) {}

  private final List<Part> parts = new ArrayList<>();

  private WordNet(Path root) throws IOException {
    Path folder;
    try (Stream<Path> files = Files.walk(root, 8)) {
      folder =
          files
              .filter(file -> file.endsWith("data.noun"))
              .findFirst()
              .orElseThrow(() -> new IOException("it has no file data.noun"));
    }
    for (Map.Entry<String, String> part : ENDINGS.entrySet()) {
      Map<String, List<String>> irregular = new HashMap<>();
      for (String line : Files.readAllLines(folder.resolveSibling(part.getKey() + ".exc"))) {
        List<String> forms = Words.of(line);
        irregular.put(forms.get(0), forms);
      }
      Map<String, Set<String>> senses = senses(folder.resolveSibling("data." + part.getKey()));
      parts.add(new Part(Words.of(part.getValue()), irregular, senses));
    }
  }

  /** Reads the database files in a folder, or in a zip or jar file. */
  static WordNet at(Path path) {
    try {
      if (Files.isDirectory(path)) {
        return new WordNet(path);
      }
      try (FileSystem archive = FileSystems.newFileSystem(path)) {
        return new WordNet(archive.getPath("/"));
      }
    } catch (IOException | RuntimeException e) {
      throw new InputException(path + ": is not a WordNet database: " + e.getMessage(), e);
    }
  }

  /** The single words that share a sense with {@code word}. */
  Set<String> synonyms(String word) {
    Set<String> synonyms = new HashSet<>();
    for (Part part : parts) {
      for (String form : part.irregular().getOrDefault(word, baseForms(word, part.endings()))) {
        synonyms.addAll(part.senses().getOrDefault(form, Set.of()));
      }
    }
    return synonyms;
  }

  private static List<String> baseForms(String word, List<String> endings) {
    List<String> forms = new ArrayList<>(List.of(word));
    for (String rule : endings) {
      int length = rule.indexOf('>');
      if (word.endsWith(rule.substring(0, length))) {
        forms.add(word.substring(0, word.length() - length) + rule.substring(length + 1));
      }
    }
    return forms;
  }

  /** A line is an offset, two codes, a count in hexadecimal, then each word with a number. */
  private static Map<String, Set<String>> senses(Path file) throws IOException {
    Map<String, Set<String>> senses = new HashMap<>();
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith(" ")) {
        continue;
      }
      List<String> fields = Splitter.on(' ').splitToList(line.substring(0, line.indexOf('|')));
      List<String> words =
          IntStream.range(0, Integer.parseInt(fields.get(3), 16))
              .mapToObj(i -> POSITION_MARK.matcher(fields.get(4 + 2 * i)).replaceFirst(""))
              .toList();
      List<String> single = words.stream().filter(word -> !word.contains("_")).toList();
      for (String word : words) {
        senses.computeIfAbsent(word.toLowerCase(Locale.ROOT), w -> new HashSet<>(2)).addAll(single);
      }
    }
    return senses;
  }
}
