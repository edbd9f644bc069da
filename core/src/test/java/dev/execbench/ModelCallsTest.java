package dev.execbench;

import static dev.execbench.Fixtures.await;
import static dev.execbench.Fixtures.billing;
import static dev.execbench.Fixtures.failing;
import static dev.execbench.Fixtures.first;
import static dev.execbench.Fixtures.reasons;
import static dev.execbench.Fixtures.suite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.execbench.error.ModelException;
import dev.execbench.error.ModelException.Kind;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Prices;
import dev.execbench.model.Reply;
import dev.execbench.model.Request;
import dev.execbench.result.Outcome;
import dev.execbench.result.Reason;
import dev.execbench.result.Results;
import dev.execbench.result.Verdict;
import dev.execbench.task.Suite;
import dev.execbench.testkit.ScriptedModel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What every adapter gets. Times are only ever held to a lower bound, which load cannot break. */
@Timeout(60)
class ModelCallsTest {
  private static Evaluation of(int tasks, ModelAdapter model) {
    return Evaluation.of(suite(tasks)).model(model).retryDelay(Duration.ofMillis(1));
  }

  private static Duration timed(Evaluation evaluation) throws InterruptedException {
    long start = System.nanoTime();
    assertThat(evaluation.run().complete()).isTrue();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  @Test
  void concurrencyIsReachedAndNeverPassed() throws Exception {
    CountDownLatch full = new CountDownLatch(20);
    AtomicInteger now = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    ScriptedModel model =
        ScriptedModel.of(
            request -> {
              most.accumulateAndGet(now.incrementAndGet(), Math::max);
              full.countDown();
              await(full);
              Thread.sleep(2);
              now.decrementAndGet();
              return Reply.of("right");
            });

    of(2, model).samples(100).concurrency(20).run();

    assertThat(most).hasValue(20);
  }

  @Test
  void anErrorIsNeverGradedAndIsTriedAsOftenAsAsked() throws Exception {
    ScriptedModel model = failing(Kind.TRANSIENT, "right");
    Results results = of(1, model).retries(2).run();

    assertThat(first(results).verdict())
        .isEqualTo(Verdict.of(Reason.MODEL_ERROR, "right (tried 3 times)"));
    assertThat(model.requests()).hasSize(3);
  }

  @Test
  void anyExceptionOrANullReplyIsTransient() throws Exception {
    AtomicInteger calls = new AtomicInteger();
    ScriptedModel model =
        ScriptedModel.of(
            request ->
                switch (calls.incrementAndGet()) {
                  case 1 -> throw new IllegalStateException("reset");
                  case 2 -> null;
                  default -> Reply.of("right");
                });

    assertThat(reasons(of(1, model).run())).containsExactly(Reason.PASSED);
  }

  @Test
  void aLongPromptAndARejectionAreNotTriedAgain() throws Exception {
    ScriptedModel tooLong = failing(Kind.PROMPT_TOO_LONG, "9000 tokens");
    ScriptedModel rejected = failing(Kind.REJECTED, "no");

    assertThat(reasons(of(1, tooLong).run())).containsExactly(Reason.PROMPT_TOO_LONG);
    assertThat(reasons(of(1, rejected).run())).containsExactly(Reason.MODEL_ERROR);
    assertThat(tooLong.requests()).hasSize(1);
    assertThat(rejected.requests()).hasSize(1);
  }

  @Test
  void aFatalErrorStopsTheRunAtOnce() {
    ScriptedModel model = failing(Kind.FATAL, "Your quota is spent");

    assertThatThrownBy(of(500, model).concurrency(2)::run)
        .isInstanceOf(ModelException.class)
        .hasMessage("Your quota is spent");
    assertThat(model.requests()).hasSizeBetween(1, 2);
  }

  @Test
  void anOutageStopsTheRunCleanly() throws Exception {
    ScriptedModel model = failing(Kind.TRANSIENT, "Connection refused");
    Results results = of(500, model).retries(1).run();

    assertThat(results.count(Outcome.UNFINISHED)).isEqualTo(500);
    assertThat(model.requests()).hasSizeLessThan(900);
    assertThat(results.info().notes())
        .containsExactly(
            "20 model calls in a row failed on every try, so the run stopped with 500 of 500 attempts unfinished.",
            "The first error that left an attempt unfinished: Connection refused (tried 2 times)");
  }

  @Test
  void waitsAsLongAsTheProviderOrTheDelayAsks() throws Exception {
    Duration wait = Duration.ofMillis(300);

    assertThat(timed(of(1, failingOnce(wait)))).isGreaterThan(wait);
    assertThat(timed(of(1, failingOnce(null)).retryDelay(wait.multipliedBy(2))))
        .isGreaterThan(wait);
    assertThat(of(1, failingOnce(Duration.ofHours(2))).run().info().notes().get(0))
        .startsWith("The provider asks for a wait of 120 minutes, so the run stopped");
  }

  private static ScriptedModel failingOnce(@Nullable Duration retryAfter) {
    AtomicBoolean failed = new AtomicBoolean();
    return ScriptedModel.of(
        request -> {
          if (!failed.getAndSet(true)) {
            throw new ModelException(Kind.RATE_LIMITED, "429", retryAfter, null);
          }
          return Reply.of("right");
        });
  }

  @Test
  void ratesSpaceCalls() throws Exception {
    assertThat(timed(of(4, billing(1, 1)).requestsPerMinute(600)))
        .isGreaterThan(Duration.ofMillis(299));
    assertThat(timed(of(4, billing(60, 40)).concurrency(1).tokensPerMinute(60_000)))
        .isGreaterThan(Duration.ofMillis(299));
  }

  @Test
  void aCallThatIgnoresInterruptsStillTimesOut() throws Exception {
    CountDownLatch retried = new CountDownLatch(1);
    AtomicBoolean stalled = new AtomicBoolean();
    ScriptedModel model =
        ScriptedModel.of(
            request -> {
              if (!stalled.getAndSet(true)) {
                boolean late =
                    Uninterruptibles.awaitUninterruptibly(retried, Duration.ofSeconds(30));
                return Reply.of(late ? "late" : "never retried");
              }
              return Reply.of("right");
            });
    Suite suite =
        suite(
            1,
            context -> {
              String answer = context.ask(Request.chat("?")).text();
              retried.countDown();
              return Fixtures.judge(context, answer);
            });

    assertThat(
            reasons(
                Evaluation.of(suite)
                    .model(model)
                    .retryDelay(Duration.ZERO)
                    .timeout(Duration.ofMillis(200))
                    .run()))
        .containsExactly(Reason.PASSED);
  }

  @Test
  void replayedAnswersAreTakenOnTheAttemptsThreadAndStillTimeOut() throws Exception {
    List<String> threads = new CopyOnWriteArrayList<>();
    ScriptedModel model =
        ScriptedModel.of(
            request -> {
              threads.add(Thread.currentThread().getName());
              Thread.sleep(request.call() == 1 ? 30_000 : 0);
              return Reply.builder("no").replayed(true).build();
            });

    Results results =
        Evaluation.of(Fixtures.repairing(1, 2))
            .model(model)
            .retries(0)
            .timeout(Duration.ofSeconds(1))
            .run();

    assertThat(first(results).verdict().detail()).isEqualTo("No reply came within 1000 ms");
    assertThat(threads).containsExactly("execbench-model", "execbench-attempt");
  }

  @Test
  void aTokenBudgetStopsTheRunAndCountsOverResumes(@TempDir Path directory) throws Exception {
    ScriptedModel model = billing(6, 4);
    Evaluation evaluation = of(10, model).concurrency(1).directory(directory);
    Results stopped = evaluation.tokenBudget(30).run();

    assertThat(stopped.count(Outcome.PASSED)).isEqualTo(3);
    assertThat(RunDirectory.open(directory).info().notes())
        .isEqualTo(stopped.info().notes())
        .containsExactly(
            "The budget of 30 tokens is spent, so the run stopped with 7 of 10 attempts unfinished.");
    assertThat(evaluation.run().count(Outcome.PASSED)).isEqualTo(3);
    assertThat(evaluation.tokenBudget(100).run().info().notes()).isEmpty();
    assertThat(model.requests()).hasSize(10);
  }

  @Test
  void aCostBudgetUsesThePrices() throws Exception {
    Results results =
        of(10, billing(1_000_000, 500_000))
            .concurrency(1)
            .prices(Prices.perMillionTokens(1, 4))
            .costBudget(5.5)
            .run();

    assertThat(results.count(Outcome.PASSED)).isEqualTo(2);
    assertThat(results.info().notes().get(0)).startsWith("The cost budget of 5.5 is spent");
  }

  @Test
  void aModelThatCountsNoTokensIsNotFree() throws Exception {
    Results results = of(10, ScriptedModel.always("right")).concurrency(1).tokenBudget(10).run();

    assertThat(results.count(Outcome.PASSED)).isEqualTo(2);
    assertThat(results.info().notes())
        .contains("The model counted no tokens, so the budget took one for every 4 characters.");
  }
}
