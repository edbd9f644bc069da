package dev.execbench;

import static dev.execbench.Fixtures.first;
import static dev.execbench.Fixtures.ids;
import static dev.execbench.Fixtures.reasons;
import static dev.execbench.Fixtures.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.execbench.error.InputException;
import dev.execbench.model.Message;
import dev.execbench.model.Request;
import dev.execbench.model.Sampling;
import dev.execbench.model.Usage;
import dev.execbench.result.DryRun;
import dev.execbench.result.Progress;
import dev.execbench.result.Reason;
import dev.execbench.result.Results;
import dev.execbench.result.Verdict;
import dev.execbench.task.Suite;
import dev.execbench.task.Task;
import dev.execbench.testkit.ScriptedModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class EvaluationTest {
  private final ScriptedModel right = ScriptedModel.always("right");

  private Evaluation of(int tasks) {
    return Evaluation.of(suite(tasks)).model(right);
  }

  @Test
  void resultsComeInTaskOrderAndSayWhatMadeThem() throws Exception {
    Results results =
        Evaluation.of(suite(50))
            .model(ScriptedModel.bySample("no", "right"))
            .samples(2)
            .label("v7")
            .run();

    assertThat(ids(results)).isEqualTo(IntStream.range(0, 50).mapToObj(i -> "t" + i).toList());
    assertThat(results.tasks())
        .allSatisfy(
            task ->
                assertThat(task.attempts())
                    .extracting(a -> a.verdict().passed())
                    .containsExactly(false, true));
    assertThat(results.info().version()).matches("\\d+\\.\\d+\\.\\d+.*");
    assertThat(results.info().label()).contains("v7");
    assertThat(results.info().dataHash()).hasSize(64);
    assertThat(results.info().notes()).isEmpty();
    assertThat(first(results).liveReplies()).isOne();
    assertThat(results.transcript(first(results)).entries())
        .extracting(entry -> entry.getClass().getSimpleName())
        .containsExactly("Call", "Attachment");
    assertThat(Fixtures.runnerThreads()).isEmpty();
  }

  @Test
  void selections() throws Exception {
    assertThat(ids(of(6).only("t4", "t1").run())).containsExactly("t1", "t4");
    assertThat(ids(of(6).tagged("parity", "odd").limit(2).run())).containsExactly("t1", "t3");
    assertThat(of(6).tagged("parity", "odd").tagged("parity", "even").run().tasks()).hasSize(6);
    assertThat(ids(of(6).where(task -> task.id().endsWith("5")).run())).containsExactly("t5");
    assertThat(of(3).samples(id -> id.charAt(1) - '0').run().tasks())
        .extracting(task -> task.attempts().size())
        .containsExactly(1, 2);
    Results earlier =
        of(3).model(ScriptedModel.answering(r -> r.taskId().equals("t1") ? "no" : "right")).run();
    assertThat(ids(of(3).onlyFailedIn(earlier).run())).containsExactly("t1");
  }

  @Test
  void aRandomSampleFollowsItsSeedAndSaysThatItIsAPart() throws Exception {
    Results five = of(100).randomSample(5, 1).run();

    assertThat(ids(five)).hasSize(5).isEqualTo(ids(of(100).randomSample(5, 1).run()));
    assertThat(ids(five)).isNotEqualTo(ids(of(100).randomSample(5, 2).run()));
    assertThat(ids(of(100).randomSample(20, 1).run())).containsAll(ids(five));
    assertThat(five.info().suiteSize()).isEqualTo(100);
    assertThat(five.info().notes()).containsExactly("This run covers 5 of the suite's 100 tasks.");
  }

  @Test
  void aBadSelectionStopsTheRunBeforeItAsks() {
    refused(of(2).only("t9"), "The suite toy has no task t9. Its ids are: t0, t1");
    refused(of(2).tagged("size", "s"), "The suite toy has no tag 'size'. Its tags are: parity");
    refused(
        of(2).tagged("parity", "x"),
        "No task of toy has parity=x. That tag's values are: even, odd");
    refused(of(2).where(task -> false), "The selection leaves none of the 2 tasks of toy");
    refused(of(0), "The suite toy has no tasks");
    refused(of(1).samples(id -> -1), "The task t0 cannot have -1 samples");
    refused(
        of(2).samples(Integer.MAX_VALUE),
        "The run would have 4294967294 attempts; the most is 100000000");
    Task task = suite(1).tasks().iterator().next();
    refused(
        Evaluation.of(Suite.builder("toy", List.of(task, task)).build()).model(right),
        "The suite toy has two tasks with the id t0");
    Iterator<Task> once = List.of(task).iterator();
    Iterable<Task> spent = () -> once;
    refused(
        Evaluation.of(Suite.builder("toy", spent).build()).model(right),
        "The suite toy gave the task t0 once and not again. Its tasks must be the same each time they are read.");
    assertThat(right.requests()).isEmpty();
  }

  private static void refused(Evaluation evaluation, String message) {
    assertThatThrownBy(evaluation::run).isInstanceOf(InputException.class).hasMessage(message);
  }

  @Test
  void badOptionsAreRefused() {
    Evaluation e = of(1);
    assertThatThrownBy(() -> e.samples(0)).hasMessage("samples must be 1 or more, not 0");
    assertThatThrownBy(() -> e.limit(-1)).hasMessage("limit must be 1 or more, not -1");
    assertThatThrownBy(() -> e.concurrency(0))
        .hasMessage("concurrency must be from 1 to 4096, not 0");
    assertThatThrownBy(() -> e.retries(-1)).hasMessage("retries must be 0 or more, not -1");
    assertThatThrownBy(() -> e.timeout(Duration.ZERO))
        .hasMessage("timeout must be from 1 ms to a year, not PT0S");
    assertThatThrownBy(() -> e.costBudget(Double.NaN))
        .hasMessage("costBudget must be above 0, not NaN");
    assertThatThrownBy(() -> e.label(" ")).hasMessage("The label is blank");
    assertThatThrownBy(() -> e.costBudget(1).run())
        .hasMessage("A cost budget needs prices: give what a million tokens cost");
    assertThatThrownBy(() -> Evaluation.of(suite(1)).run())
        .hasMessage("Give exactly one of model, repliesFrom and referenceAnswers");
  }

  @Test
  void requestsCarrySamplingAndTheSystemPrompt() throws Exception {
    of(1)
        .samples(2)
        .sampling(Sampling.builder().temperature(0.8).seed(10).build())
        .systemPrompt("Be brief.")
        .run();

    assertThat(right.requests())
        .extracting(r -> r.sampling().seed().orElseThrow())
        .containsExactlyInAnyOrder(10L, 11L);
    Request request = right.requests().get(0);
    assertThat(request.sampling().temperature()).contains(0.8);
    assertThat(request.messages())
        .containsExactly(Message.system("Be brief."), Message.user("Say right."));
  }

  @Test
  void stopWordsCutCompletionsLiterallyAndNeverChat() throws Exception {
    String text = "    return x + x if x > 0 else 0<|end|>junk";
    List<String> stop = List.of("<|end|>", "");
    List<String> seen = new ArrayList<>();
    Suite suite =
        suite(
            1,
            context -> {
              seen.add(context.ask(Request.completion("def twice(x):\n", stop)).text());
              seen.add(
                  context.ask(Request.chat("Write it.").toBuilder().stop(stop).build()).text());
              return Verdict.PASSED;
            });
    Evaluation.of(suite).model(ScriptedModel.always(text)).run();

    assertThat(seen).containsExactly("    return x + x if x > 0 else 0", text);
  }

  @Test
  void aDryRunNeedsNoModelAndNoExecutor() throws Exception {
    DryRun dry =
        Evaluation.of(Fixtures.executed(3)).limit(2).samples(5).systemPrompt("Hi.").dryRun();

    assertThat(dry.attempts()).isEqualTo(10);
    assertThat(dry.requests())
        .extracting(r -> r.taskId() + r.text())
        .containsExactly("t0Hi.\n\nSay right.", "t1Hi.\n\nSay right.");
  }

  @Test
  void referenceAnswersStandInForAModel() throws Exception {
    assertThat(reasons(Evaluation.of(suite(2)).referenceAnswers().run()))
        .containsExactly(Reason.PASSED, Reason.NOT_RUN);
  }

  @Test
  void aRunInWhichNothingCompilesSaysSo() throws Exception {
    Suite broken =
        suite(
            2,
            context ->
                Verdict.of(context.sample() == 0 ? Reason.COMPILE_ERROR : Reason.CUT_OFF, ""));

    assertThat(Evaluation.of(broken).model(right).samples(2).run().info().notes())
        .containsExactly(
            "The token limit cut off 2 of 4 attempts before an answer.",
            "No sample compiled: check the prompt style and the replies before trusting this score.");
  }

  @Test
  void progressIsReportedOnTheCallersThread() throws Exception {
    List<Progress> seen = new ArrayList<>();
    Set<Thread> threads = new HashSet<>();
    of(4)
        .model(Fixtures.billing(3, 2))
        .onProgress(
            progress -> {
              seen.add(progress);
              threads.add(Thread.currentThread());
            })
        .run();

    assertThat(seen)
        .startsWith(Progress.of(4, 0, 0, 0, 0, Usage.NONE))
        .endsWith(Progress.of(4, 4, 0, 4, 0, Usage.of(12, 8)));
    assertThat(threads).containsExactly(Thread.currentThread());
  }
}
