package dev.execbench.examples;

/** A task's tests, and what a model might answer. */
final class WordCountsExample {
  static final String TESTS =
      """
      package com.acme;

      import static org.junit.jupiter.api.Assertions.assertEquals;

      import org.junit.jupiter.api.Test;

      class WordCountsTest {
        @Test
        void countsRepeats() {
          assertEquals(2, WordCounts.of("to be or not to be").count("be"));
        }

        @Test
        void findsNoWordInBlankText() {
          assertEquals(0, WordCounts.of("  ").size());
        }
      }
      """;

  static final String ANSWER =
      """
      package com.acme;

      import com.google.common.base.Splitter;
      import com.google.common.collect.ImmutableMultiset;

      public final class WordCounts {
        public static ImmutableMultiset<String> of(String text) {
          return ImmutableMultiset.copyOf(Splitter.on(' ').omitEmptyStrings().split(text));
        }
      }
      """;

  private WordCountsExample() {}
}
