package dev.execbench.internal.run;

import dev.execbench.error.InputException;
import dev.execbench.exec.Toolchain;
import dev.execbench.internal.calls.ModelCalls;
import dev.execbench.internal.journal.DirectoryJournal;
import dev.execbench.internal.journal.Journal;
import dev.execbench.internal.journal.Ledger;
import dev.execbench.internal.journal.MemoryJournal;
import dev.execbench.internal.journal.StoredRun;
import dev.execbench.internal.plan.Plan;
import dev.execbench.internal.plan.Prompting;
import dev.execbench.internal.plan.Roster;
import dev.execbench.internal.plan.Selection;
import dev.execbench.result.Progress;
import dev.execbench.result.Results;
import dev.execbench.result.RunInfo;
import dev.execbench.task.SuiteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run, from its checks to its results. Other threads play the attempts; the caller's keeps the
 * time: it sizes the crew, ends calls that overrun, flushes the journal and reports progress.
 */
public final class Runner {
  private static final long TICK_MILLIS = 25;
  private static final long REPORT_NANOS = 100_000_000;

  private final Plan plan;
  private final Roster roster;
  private final Journal journal;
  private final @Nullable Ledger source;
  private RunInfo info;
  private boolean started;

  private Runner(Plan plan, Roster roster, RunInfo info, Journal journal, @Nullable Ledger source) {
    this.plan = plan;
    this.roster = roster;
    this.info = info;
    this.journal = journal;
    this.source = source;
  }

  public static Results run(Plan plan, Selection selection) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    StoredRun source = plan.source().isPresent() ? readSource(plan, plan.source().get()) : null;
    Roster roster;
    RunInfo info;
    if (source == null) {
      roster = selection.apply(plan.suite(), id -> 1);
      info = Identity.of(plan, roster);
    } else {
      Map<String, Integer> samples = new HashMap<>();
      source.seats().forEach(seat -> samples.put(seat.id(), seat.samples()));
      // The suite as a whole comes first: of another suite, no task would be selected.
      info = Identity.regrading(plan, new Selection().apply(plan.suite(), id -> 1), source);
      roster = selection.apply(plan.suite(), id -> samples.getOrDefault(id, 0));
    }
    try (Journal journal =
        plan.directory().isPresent()
            ? DirectoryJournal.open(plan.directory().get(), roster.seats(), suiteOptions(plan))
            : new MemoryJournal()) {
      return new Runner(plan, roster, info, journal, source == null ? null : source.ledger()).run();
    }
  }

  private Results run() throws InterruptedException {
    Prompting prompting = new Prompting(info.sampling(), Identity.systemPrompt(info));
    if (journal.earlier().isPresent()) {
      RunInfo earlier = journal.earlier().get();
      Identity.checkResume(plan.directory().orElseThrow(), earlier, info);
      Rehearsal.checkPrompts(plan.suite(), roster, info, prompting, journal.ledger());
      RunInfo.Builder resumed = info.toBuilder().toolchains(earlier.toolchains());
      info.prices().or(earlier::prices).ifPresent(resumed::prices);
      info = resumed.build();
    }
    List<String> notes;
    try (Toolbox toolbox = new Toolbox(plan, this::addToolchain);
        ModelCalls calls = new ModelCalls(plan, journal.ledger().spent())) {
      if (!plan.generateOnly()) {
        for (String language : roster.languages()) {
          toolbox.get(language);
        }
      }
      start();
      Stage stage =
          new Stage(plan, info.grading(), info.style(), prompting, journal, calls, toolbox, source);
      notes = notes(calls, play(stage));
    }
    RunInfo done = info.toBuilder().notes(notes).build();
    journal.describe(done);
    return journal.ledger().results(done, roster.seats(), plan.directory().orElse(null));
  }

  private Progress play(Stage stage) throws InterruptedException {
    Tally tally = new Tally(roster, journal.ledger());
    Consumer<Progress> listener = plan.listener().orElse(progress -> {});
    Progress first = tally.progress();
    listener.accept(first);
    int left = Math.max(1, first.total() - first.done());
    long reported = System.nanoTime();
    try (Crew crew = new Crew(new Jobs(plan.suite(), roster), new Player(stage, tally))) {
      // Replayed answers need no threads to wait for a model, and are quicker without them.
      crew.resize(Math.min(left, stage.toolbox().threadsWanted()));
      while (!crew.await(TICK_MILLIS)) {
        stage.calls().tick();
        // Replies come in bursts, and a spare thread takes the place of each that goes to grade.
        int askers =
            stage.calls().live() ? plan.concurrency() + Math.min(plan.concurrency(), 256) : 0;
        crew.resize(Math.min(left, stage.toolbox().threadsWanted() + askers));
        if (System.nanoTime() - reported >= REPORT_NANOS) {
          journal.flush();
          listener.accept(tally.progress());
          reported = System.nanoTime();
        }
      }
    }
    Progress last = tally.progress();
    listener.accept(last);
    return last;
  }

  private List<String> notes(ModelCalls calls, Progress last) {
    List<String> notes = new ArrayList<>(journal.notes());
    notes.addAll(roster.notes());
    if (last.unfinished() > 0 && calls.whyStopped() != null) {
      notes.add(
          calls.whyStopped()
              + ", so the run stopped with "
              + last.unfinished()
              + " of "
              + last.total()
              + " attempts unfinished.");
    }
    if (last.unfinished() > 0 && plan.generateOnly()) {
      notes.add("The run only gathered replies; attempts that need to run code are not graded.");
    }
    if (calls.budgetRestsOnEstimates()) {
      notes.add("The model counted no tokens, so the budget took one for every 4 characters.");
    }
    return notes;
  }

  private synchronized void start() {
    started = true;
    journal.describe(info);
  }

  private synchronized void addToolchain(Toolchain toolchain) {
    if (info.toolchains().contains(toolchain)) {
      return;
    }
    if (journal.earlier().isPresent()) {
      Identity.checkToolchain(plan.directory().orElseThrow(), journal.earlier().get(), toolchain);
    }
    List<Toolchain> all = new ArrayList<>(info.toolchains());
    all.add(toolchain);
    all.sort(Comparator.comparing(Toolchain::language));
    info = info.toBuilder().toolchains(all).build();
    if (started) {
      journal.describe(info);
    }
  }

  private static StoredRun readSource(Plan plan, Path from) {
    StoredRun source = StoredRun.read(from);
    try {
      Path to = plan.directory().orElse(null);
      if (to != null && Files.exists(to) && Files.isSameFile(from, to)) {
        throw new InputException("Cannot grade " + from + " again in place: give a new directory");
      }
    } catch (IOException e) {
      throw new InputException("Cannot read " + from + ": " + e, e);
    }
    return source;
  }

  private static SuiteOptions suiteOptions(Plan plan) {
    SuiteOptions given = plan.suiteOptions().orElse(SuiteOptions.DEFAULT);
    Map<String, String> settings = new HashMap<>(plan.suite().settings());
    settings.putAll(given.settings());
    SuiteOptions.Builder options = given.toBuilder().settings(settings);
    given.data().ifPresent(data -> options.data(data.toAbsolutePath()));
    return options.build();
  }
}
