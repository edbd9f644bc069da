package dev.execbench.perf.cruxeval;

import static com.google.common.base.Preconditions.checkState;

import com.google.auto.service.AutoService;
import dev.execbench.Evaluation;
import dev.execbench.adapters.ReplayAdapter;
import dev.execbench.perf.Benchmark;
import dev.execbench.perf.Targets;
import dev.execbench.result.Reason;
import dev.execbench.suites.cruxeval.CruxEval;
import dev.execbench.task.Suite;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Grades the main job on a quiet machine, then beside four busy processes a core. */
@AutoService(Benchmark.class)
public final class LoadBenchmark implements Benchmark {
  private static final String BUSY_FOR_TEN_MINUTES = "while ((SECONDS < 600)); do :; done";

  @Override
  public String name() {
    return "load";
  }

  @Override
  public void run(List<String> arguments, Targets targets) throws Exception {
    List<Reason> quiet = verdicts("quiet", targets);
    List<Process> load = new ArrayList<>();
    try {
      for (int i = 0; i < 4 * Commands.CORES; i++) {
        load.add(new ProcessBuilder("bash", "-c", BUSY_FOR_TEN_MINUTES).start());
      }
      List<Reason> loaded = verdicts("loaded", targets);
      checkState(load.stream().allMatch(Process::isAlive), "The load ended too soon");
      long changed =
          IntStream.range(0, quiet.size()).filter(i -> quiet.get(i) != loaded.get(i)).count();
      targets.atMost("verdicts that changed, of " + quiet.size(), (double) changed, 0);
    } finally {
      load.forEach(Process::destroyForcibly);
    }
  }

  private static List<Reason> verdicts(String machine, Targets targets)
      throws InterruptedException {
    long start = System.nanoTime();
    List<Reason> reasons = new ArrayList<>();
    for (String direction : Job.DIRECTIONS) {
      Suite suite =
          direction.equals("input") ? CruxEval.inputPrediction() : CruxEval.outputPrediction();
      ReplayAdapter answers = ReplayAdapter.of(Job.answers(direction));
      Evaluation.of(suite)
          .model(answers)
          .samples(answers::samples)
          .run()
          .attempts()
          .forEach(attempt -> reasons.add(attempt.verdict().reason()));
    }
    targets.note(machine, (System.nanoTime() - start) / 1e9, "s");
    return reasons;
  }
}
