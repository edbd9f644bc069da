package dev.execbench.internal.parts;

import dev.execbench.exec.Toolchain;
import dev.execbench.internal.calls.ModelCalls;
import dev.execbench.internal.format.Manifest;
import dev.execbench.internal.journal.Folder;
import dev.execbench.internal.journal.Ledger;
import dev.execbench.internal.journal.RunFiles;
import dev.execbench.internal.journal.SegmentName;
import dev.execbench.internal.journal.SliceJournal;
import dev.execbench.internal.plan.Block;
import dev.execbench.internal.plan.Order;
import dev.execbench.internal.plan.Plan;
import dev.execbench.internal.plan.Roster.Seat;
import dev.execbench.internal.run.Casting;
import dev.execbench.internal.run.Ending;
import dev.execbench.internal.run.Identity;
import dev.execbench.internal.run.Rehearsal;
import dev.execbench.internal.run.Stage;
import dev.execbench.internal.run.Toolbox;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Usage;
import dev.execbench.result.RunInfo;
import dev.execbench.task.Task;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One machine's side of a run that many play. It holds the suite's tasks. Thread-safe. */
public final class Station {
  private final Plan plan;
  private final Casting casting;
  private final boolean live;
  private final Map<String, Task> tasks = new LinkedHashMap<>();

  /**
   * Reads the suite.
   *
   * @param order with executors
   * @param live whether its model's replies are bought
   */
  public Station(Order order, ToIntFunction<String> usualSamples, boolean live) {
    this.plan = order.plan();
    this.casting = Casting.of(plan, order.selection(), usualSamples);
    this.live = live;
    plan.suite().tasks().forEach(task -> tasks.put(task.id(), task));
  }

  /** Checks this machine's toolchains, and says what run it would make. */
  public Outline outline(boolean withSeats) throws InterruptedException {
    Set<Toolchain> used = ConcurrentHashMap.newKeySet();
    try (Toolbox toolbox = new Toolbox(plan, used::add)) {
      toolbox.check(casting.roster().languages());
    }
    List<Seat> seats = withSeats ? casting.roster().seats() : List.of();
    return new Outline(
        json(used), seats.stream().map(Station::portable).toList(), live ? plan.concurrency() : 0);
  }

  /** Reads what the directory has of {@code part}, and refuses replies to other prompts. */
  public Survey survey(Folder folder, Part part) throws InterruptedException {
    Ledger ledger = part.index(new RunFiles(folder), line -> {});
    Rehearsal.checkPrompts(
        tasks(ledger.tasks().stream().sorted()), casting.manifest().info(), ledger);
    int left = 0;
    for (Block block : part.blocks()) {
      for (int sample = block.from(); sample < block.to(); sample++) {
        left += ledger.finished(block.task(), sample) == null ? 1 : 0;
      }
    }
    Usage spent = ledger.spent();
    return new Survey(spent.inputTokens(), spent.outputTokens(), left);
  }

  /**
   * Plays what is left of a part.
   *
   * @param retry above that of every earlier writer of this assignment; 0 for the first
   * @param answers the part's own model, if it has one
   * @throws Superseded if a later writer takes over
   */
  public Report play(
      Folder folder, Assignment assignment, int retry, @Nullable ModelAdapter answers)
      throws InterruptedException {
    Part part = assignment.part();
    if (assignment.own().left() == 0) {
      return new Report(new Ending(part.size(), 0, null, false, false), false, null);
    }
    RunFiles files = new RunFiles(folder);
    RunInfo stored = files.manifest().info();
    SegmentName writer = new SegmentName(assignment.round(), retry, part.slice());
    Plan.Builder options = plan.toBuilder();
    if (answers != null) {
      options.model(answers);
    }
    if (live) {
      Handover handover = new Handover(files, writer);
      options.concurrency(assignment.share(plan.concurrency())).listener(now -> handover.check());
      if (retry > 0) {
        handover.takeOver();
      }
    }
    Plan own = options.build();
    Ledger ledger = (retry > 0 ? part.refresh(files) : part).index(files, line -> {});
    Set<Toolchain> used = ConcurrentHashMap.newKeySet();
    try (Toolbox toolbox = new Toolbox(own, used::add);
        SliceJournal journal = new SliceJournal(folder, writer, ledger);
        ModelCalls calls = new ModelCalls(own, assignment.allowance(ledger.spent()))) {
      // A machine that joined after the start has not been checked yet.
      toolbox.check(casting.roster().languages());
      Identity.resume(folder.locate(""), stored, info(used));
      Stage stage = Stage.of(own, casting, journal, calls, toolbox);
      List<Task> played = tasks(part.blocks().stream().map(Block::task).distinct());
      Ending ending = Ending.of(own, calls, stage.play(played, part.blocks()));
      return new Report(
          ending,
          ending.unfinished() > 0 && calls.budgetSpent(),
          stored.toolchains().containsAll(used) ? null : json(used));
    }
  }

  private List<Task> tasks(Stream<String> ids) {
    return ids.map(tasks::get).filter(Objects::nonNull).toList();
  }

  private RunInfo info(Set<Toolchain> used) {
    RunInfo info = casting.manifest().info().toBuilder().notes(casting.roster().notes()).build();
    for (Toolchain toolchain : used) {
      info = Identity.withToolchain(info, toolchain);
    }
    return info;
  }

  private String json(Set<Toolchain> used) {
    return Outline.json(new Manifest(info(used), casting.manifest().suiteOptions()));
  }

  /** A task's own map of tags may not be serializable. */
  private static Seat portable(Seat seat) {
    return new Seat(
        seat.id(), seat.position(), seat.fingerprint(), new TreeMap<>(seat.tags()), seat.samples());
  }
}
