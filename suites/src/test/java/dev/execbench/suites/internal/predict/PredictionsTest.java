package dev.execbench.suites.internal.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.execbench.model.Reply;
import dev.execbench.value.Value;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PredictionsTest {
  private static final Problem REVERSE =
      new Problem("t", "f = lambda s: s[::-1]", "f", "'ab'", "'ba'", Value.of("ba"));

  static Stream<Arguments> outputs() {
    return Stream.of(
        arguments("[ANSWER]\nassert f('ab') == 'ba'\n[/ANSWER]", "'ba'"),
        arguments("assert f('ab') == 'ba'\n", "'ba'"),
        arguments("It reverses.\n[/THOUGHT]\n[ANSWER]\nassert f('ab') == 'ba'\n", "'ba'"),
        arguments("assert f('ab') == 'ba'\n[/ANSWER]\nassert f('ab') == 'x'", "'ba'"),
        arguments("[ANSWER]assert f('a == )') == 'x == #y'  # done[/ANSWER]", "'x == #y'"),
        arguments("[ANSWER]\n```python\nassert f('ab') == [\n 1,\n]\n```\n[/ANSWER]", "[\n 1,\n]"),
        arguments("[ANSWER]'ba'[/ANSWER] is between [ANSWER] and [/ANSWER].", "'ba'"),
        arguments("<answer>`'ba'`</answer>", "'ba'"),
        arguments("[ANSWER]1[/ANSWER] No, wait. [ANSWER]2[/ANSWER]", "2"),
        arguments("[ANSWER]0 or True[/ANSWER]", "0 or True"),
        arguments("<think>f('ab') == 'x'</think>So `f('ab') == 'ba'` holds.", "'ba'"),
        arguments("assert f(\"ab\") == 'ba', \"reversed\"\nassert f('c') == 'c'", "'ba'"),
        arguments("Thus **f('ab') == 'ba'**.", "'ba'"),
        arguments("The output is `'ba'`.", "'ba'"),
        arguments("`f('ab')` returns `'ba'`, as `f('c')` is `'c'` too.\nSlices do that.", "'ba'"),
        arguments("It gives:\n```\n[1, 2]\n```\nThat's all.", "[1, 2]"),
        arguments(" 503\n", "503"));
  }

  @ParameterizedTest
  @MethodSource("outputs")
  void findsTheOutput(String reply, String answer) {
    assertThat(Predictions.output(Reply.of(reply), REVERSE)).contains(answer);
  }

  static Stream<Arguments> inputs() {
    return Stream.of(
        arguments("I assert it reverses.\n[ANSWER]\nassert f('ab') == 'ba'\n[/ANSWER]", "f('ab')"),
        arguments("[ANSWER]assert f(') == (') == 'ba'[/ANSWER]", "f(') == (')"),
        arguments("```python\ndef f(s):\n  return s\nprint(f('ab'))\n```", "f('ab')"),
        arguments("f('ab') == 'ba'\nbut f('x') == 'x'", "f('ab')"),
        arguments("[ANSWER]f(f('ba'))[/ANSWER]", "f(f('ba'))"),
        arguments("[ANSWER]'ab', 2[/ANSWER]", "f('ab', 2)"));
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void findsTheInput(String reply, String answer) {
    assertThat(Predictions.input(Reply.of(reply), REVERSE)).contains(answer);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "Not sure.", "[ANSWER]\nassert f(??) == ??\n[/ANSWER]", "<think>f(1) == 1"})
  void findsNothingWhereThereIsNothing(String reply) {
    assertThat(Predictions.input(Reply.of(reply), REVERSE)).isEmpty();
    assertThat(Predictions.output(Reply.of(reply), REVERSE)).isEmpty();
  }

  @Test
  void aCutReplyCountsOnlyIfItsAnswerWasClosed() {
    assertThat(Predictions.output(cut("[ANSWER]\nassert f('ab') == 12"), REVERSE)).isEmpty();
    assertThat(Predictions.output(cut("Maybe f('ab') == 12\nor else"), REVERSE)).isEmpty();
    assertThat(Predictions.output(cut("[ANSWER]12[/ANSWER] because"), REVERSE)).contains("12");
  }

  @Test
  void aFloodOfOpenCallsEnds() {
    assertThat(Predictions.input(Reply.of("f(".repeat(500_000)), REVERSE)).isEmpty();
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.of(
            "f(",
            ")",
            "==",
            "'",
            "\"",
            "\\",
            "[",
            "]",
            "#",
            "\n",
            " ",
            "1",
            "`",
            "```",
            "assert ",
            "[ANSWER]",
            "[/ANSWER]",
            "</think>")
        .list()
        .ofMaxSize(12);
  }

  @Property(seed = "3", tries = 3000)
  void anyReplyGivesAnAnswerOrNothing(@ForAll("pieces") List<String> pieces) {
    Reply reply = Reply.of(String.join("", pieces));
    Predictions.input(reply, REVERSE).ifPresent(call -> assertThat(call).startsWith("f("));
    Predictions.output(reply, REVERSE).ifPresent(value -> assertThat(value).isNotBlank());
  }

  private static Reply cut(String text) {
    return Reply.builder(text).finish(Reply.Finish.LENGTH).build();
  }
}
