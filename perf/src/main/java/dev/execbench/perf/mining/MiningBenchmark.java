package dev.execbench.perf.mining;

import com.google.auto.service.AutoService;
import com.google.common.io.MoreFiles;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.execbench.exec.ExecutorSet;
import dev.execbench.perf.Benchmark;
import dev.execbench.perf.Targets;
import dev.execbench.suites.audit.Audit;
import dev.execbench.suites.audit.Findings;
import dev.execbench.suites.exe.Exe;
import dev.execbench.suites.mining.Harvest;
import dev.execbench.suites.mining.Miner;
import dev.execbench.suites.mining.MiningOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/**
 * Mines pinned packages with no model.
 *
 * <p>Arguments: {@code python} or {@code java} for one of them; {@code quick} for a tenth of the
 * Python packages; {@code slice=SECONDS} to stop after so long. The next run then goes on, and the
 * time is the sum of the slices.
 */
@AutoService(Benchmark.class)
public final class MiningBenchmark implements Benchmark {
  private final Path home =
      Path.of(System.getProperty("execbench.checkout", ".")).resolve(".tools/mining");

  @Override
  public String name() {
    return "mining";
  }

  @Override
  public void run(List<String> arguments, Targets targets) throws Exception {
    long slice = 0;
    for (String argument : arguments) {
      if (argument.matches("slice=[1-9]\\d{0,5}")) {
        slice = Long.parseLong(argument.substring("slice=".length()));
      } else if (!List.of("python", "java", "quick").contains(argument)) {
        throw new IllegalArgumentException("The arguments are python, java, quick, slice=SECONDS");
      }
    }
    boolean quick = arguments.contains("quick");
    try (ExecutorSet executors = ExecutorSet.discover()) {
      if (!arguments.contains("java") || arguments.contains("python")) {
        measure(new Job("python", quick, slice), executors, targets);
      }
      if (arguments.contains("java") || !(quick || arguments.contains("python"))) {
        measure(new Job("java", false, slice), executors, targets);
      }
    }
  }

  private record Job(String language, boolean quick, long slice) {
    String name() {
      return language + (quick ? "-quick" : "");
    }

    boolean python() {
      return language.equals("python");
    }
  }

  private void measure(Job job, ExecutorSet executors, Targets targets) throws Exception {
    List<String> sources = sources(job, executors);
    Path work = home.resolve(job.name() + ".work");
    Path spent = work.resolve("seconds");
    if (job.slice() == 0 && Files.exists(work)) {
      MoreFiles.deleteRecursively(work);
    }
    MiningOptions options =
        MiningOptions.builder(job.language()).maxShare(job.python() ? 0.1 : 1).build();
    FutureTask<Harvest> mining =
        new FutureTask<>(() -> Miner.of(options, executors).workDirectory(work).mine(sources));
    double seconds = Files.exists(spent) ? Double.parseDouble(Files.readString(spent)) : 0;
    long start = System.nanoTime();
    Thread thread = new Thread(mining);
    thread.start();
    Harvest harvest = null;
    try {
      harvest = job.slice() == 0 ? mining.get() : mining.get(job.slice(), TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      mining.cancel(true);
      Uninterruptibles.joinUninterruptibly(thread);
    }
    seconds += (System.nanoTime() - start) / 1e9;
    Files.writeString(Files.createDirectories(work).resolve("seconds"), Double.toString(seconds));
    targets.atLeast(job.name() + ": finished", harvest == null ? 0 : 1, 1);
    if (harvest != null) {
      Path file = home.resolve(job.name() + ".jsonl");
      harvest.write(file);
      System.out.println(harvest.funnel() + "\nThe tasks are in " + file);
      targets.note(job.name() + ": repositories", sources.size(), "");
      targets.atMost(job.name() + ": minutes", seconds / 60, job.quick() ? 6 : 60);
      report(job, harvest, file, targets);
      // A slice must stay short. The audit command does the same for its file.
      if (job.slice() == 0) {
        Findings audit = Audit.of(Exe.outputPrediction(file)).run(executors);
        int flagged = audit.flagged().size() + audit.unchecked().size();
        targets.atMost(job.name() + ": tasks that the audit flags", flagged, 0);
      }
    }
  }

  private List<String> sources(Job job, ExecutorSet executors) throws Exception {
    Sources sources = new Sources(home.resolve("sources"));
    List<String> folders = new ArrayList<>();
    if (job.python() && !job.quick()) {
      folders.add(sources.standardLibrary(executors.get("python")).toString());
    }
    List<String> pins = Sources.pins(job.language());
    int stride = job.quick() ? 10 : 1;
    List<String> chosen =
        IntStream.iterate(0, i -> i < pins.size(), i -> i + stride).mapToObj(pins::get).toList();
    sources.fetch(chosen).forEach(folder -> folders.add(folder.toString()));
    return folders;
  }

  private static void report(Job job, Harvest harvest, Path file, Targets targets) {
    Yield figures = new Yield(file);
    if (job.python()) {
      double part = job.quick() ? 0.05 : 1;
      figures.report(targets, job.name(), 30_000 * part, 2_000 * part);
      targets.atMost(job.name() + ": tasks of one package, %", figures.largestRepository(), 10);
    } else {
      figures.report(targets, job.name(), 3_000, 300);
    }
    targets.atMost(
        job.name() + ": disagree with their originals, %", Yield.disagreement(harvest.funnel()), 2);
  }
}
