package dev.execbench.scoring.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RougeTest {
  @Test
  void onlyTheSubsequenceMindsTheOrder() {
    assertThat(Rouge.unigrams("a b c d", "D, c; b A!")).isEqualTo(1);
    assertThat(Rouge.longestSubsequence("a b c d", "D, c; b A!")).isEqualTo(0.25);
  }

  @Test
  void aRepeatedTokenCountsAsOftenAsTheReferenceHasIt() {
    assertThat(Rouge.unigrams("a", "a a a")).isEqualTo(0.5);
  }

  @Test
  void textsWithoutTokensScoreZero() {
    assertThat(Rouge.unigrams("", "")).isZero();
    assertThat(Rouge.longestSubsequence("排序", "排序")).isZero();
  }
}
