package dev.execbench.perf.optimization;

import com.google.auto.service.AutoService;
import dev.execbench.Evaluation;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.perf.Benchmark;
import dev.execbench.perf.Targets;
import dev.execbench.result.Attempt;
import dev.execbench.result.Results;
import dev.execbench.suites.codescope.CodeScope;
import dev.execbench.task.Suite;
import dev.execbench.task.SuiteOptions;
import dev.execbench.testkit.ScriptedModel;
import java.util.List;
import java.util.Map;

/**
 * {@code perf/run optimization [rewrite|LANGUAGE...]}: whether a strict race tells a gain from
 * noise. A real rewrite must win every time. The original program of each of CodeScope's
 * optimization tasks, handed back unchanged, can win only by noise.
 */
@AutoService(Benchmark.class)
public final class OptimizationBenchmark implements Benchmark {
  private static final List<String> PARTS = List.of("rewrite", "c", "cpp", "csharp", "python");
  private static final int REWRITES = 20;

  @Override
  public String name() {
    return "optimization";
  }

  @Override
  public void run(List<String> arguments, Targets targets) throws Exception {
    try (ExecutorSet executors = ExecutorSet.discover()) {
      for (String part : arguments.isEmpty() ? PARTS : arguments) {
        if (part.equals("rewrite")) {
          rewrite(executors, targets);
        } else {
          originals(part, executors, targets);
        }
      }
    }
  }

  /** The starter task's original searches a list for each number, and its reference sorts. */
  private static void rewrite(ExecutorSet executors, Targets targets) throws InterruptedException {
    Results results =
        Evaluation.of(CodeScope.OPTIMIZATION.suite(SuiteOptions.builder().starter(true).build()))
            .referenceAnswers()
            .executors(executors)
            .tagged("language", "python")
            .tagged("efficiency", "time")
            .samples(REWRITES)
            .run();
    long wins = results.attempts().filter(attempt -> attempt.verdict().passed()).count();
    targets.atLeast("n log n against n squared: wins of " + REWRITES, (double) wins, REWRITES);
  }

  private static void originals(String language, ExecutorSet executors, Targets targets)
      throws InterruptedException {
    SuiteOptions codeAlone =
        SuiteOptions.builder().settings(Map.of("template", "{{code}}")).build();
    Suite suite = CodeScope.OPTIMIZATION.suite(codeAlone);
    for (String goal : List.of("time", "memory")) {
      Results results =
          Evaluation.of(suite)
              .model(ScriptedModel.answering(request -> "```\n" + request.text() + "\n```"))
              .executors(executors)
              .tagged("language", language)
              .tagged("efficiency", goal)
              .run();
      report(language + ", " + goal, results, targets);
    }
  }

  /** An original that fails here never races, so it is left out of the share. */
  private static void report(String group, Results results, Targets targets) {
    int races = 0;
    int wins = 0;
    for (Attempt attempt : results.attempts().toList()) {
      if (attempt.steps().stream().anyMatch(step -> step.kind().equals("race"))) {
        races++;
        wins += attempt.verdict().passed() ? 1 : 0;
      } else {
        System.out.printf("       %s has no race: %s%n", attempt.taskId(), attempt.verdict());
      }
    }
    targets.atMost(
        "%s: %% of %s races won, in %s tasks".formatted(group, races, results.tasks().size()),
        100.0 * wins / races,
        5);
  }
}
