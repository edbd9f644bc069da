package dev.execbench.internal.journal;

import dev.execbench.error.InputException;
import dev.execbench.internal.format.Manifest;
import dev.execbench.internal.format.SeatJson;
import dev.execbench.internal.format.Turn;
import dev.execbench.internal.plan.Roster.Seat;
import dev.execbench.model.Usage;
import dev.execbench.result.Attempt;
import dev.execbench.result.Reason;
import dev.execbench.result.RunInfo;
import dev.execbench.result.Transcript;
import dev.execbench.task.SuiteOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A run directory, locked and open for one more segment. */
public final class DirectoryJournal implements Journal {
  private final Path directory;
  private final DirectoryLock lock;
  private final @Nullable StoredRun earlier;
  private final Ledger ledger;
  private final List<Seat> seats;
  private final SuiteOptions suiteOptions;
  private volatile @Nullable Segment segment;
  private @Nullable RunInfo described;

  private DirectoryJournal(
      Path directory,
      DirectoryLock lock,
      @Nullable StoredRun earlier,
      List<Seat> seats,
      SuiteOptions suiteOptions) {
    this.directory = directory;
    this.lock = lock;
    this.earlier = earlier;
    this.ledger = earlier == null ? new Ledger() : earlier.ledger();
    this.seats = seats;
    this.suiteOptions = suiteOptions;
  }

  /** Changes nothing that the directory holds until {@link #describe} is called. */
  public static DirectoryJournal open(Path directory, List<Seat> seats, SuiteOptions options) {
    if (Files.exists(directory) && !Files.isDirectory(directory)) {
      throw new InputException(directory + " is a file; a run needs a directory");
    }
    DirectoryLock lock;
    try {
      Files.createDirectories(directory);
      lock = DirectoryLock.take(directory);
    } catch (IOException e) {
      throw Disk.cannotWrite(directory, e);
    }
    try {
      boolean used =
          Files.exists(directory.resolve(StoredRun.MANIFEST))
              || !StoredRun.segments(directory).isEmpty();
      StoredRun stored = used ? StoredRun.read(directory) : null;
      // A run that saved nothing, say for a misspelt model, does not claim the directory.
      boolean resumed = stored != null && !stored.ledger().isEmpty();
      return new DirectoryJournal(directory, lock, resumed ? stored : null, seats, options);
    } catch (RuntimeException | Error e) {
      lock.close();
      throw e;
    }
  }

  @Override
  public Ledger ledger() {
    return ledger;
  }

  @Override
  public Optional<RunInfo> earlier() {
    return Optional.ofNullable(earlier).map(run -> run.manifest().info());
  }

  @Override
  public synchronized void describe(RunInfo info) {
    if (info.equals(described)) {
      return;
    }
    try {
      if (described == null) {
        Files.createDirectories(directory.resolve(StoredRun.SEGMENTS));
        Disk.replace(directory.resolve(StoredRun.ROSTER), roster());
      }
      Disk.replace(
          directory.resolve(StoredRun.MANIFEST), new Manifest(info, suiteOptions).toJson());
      Disk.syncNames(directory);
      described = info;
    } catch (IOException e) {
      throw Disk.cannotWrite(directory, e);
    }
  }

  @Override
  public void reply(String task, int sample, Turn turn, Usage spent) {
    write(true, to -> to.addReply(task, sample, turn, spent));
  }

  @Override
  public void attempt(Attempt attempt, Transcript transcript, List<Turn> turns) {
    if (attempt.verdict().reason() == Reason.NOT_RUN && turns.isEmpty()) {
      // A reader takes an attempt with no line for just this.
      ledger.addAttempt(attempt, null, Transcript.EMPTY);
    } else {
      write(true, to -> to.addAttempt(attempt, transcript, turns));
    }
  }

  @Override
  public void sync() {
    write(false, Segment::sync);
  }

  @Override
  public void flush() {
    write(false, Segment::flush);
  }

  @Override
  public void close() {
    try (lock) {
      write(false, Segment::close);
    }
  }

  private interface Write {
    void to(Segment segment) throws IOException;
  }

  private void write(boolean create, Write write) {
    try {
      Segment open = segment;
      if (open != null || create) {
        write.to(open != null ? open : newSegment());
      }
    } catch (IOException e) {
      throw Disk.cannotWrite(directory, e);
    }
  }

  /** Named to sort after the others, and apart from one that another machine starts. */
  private synchronized Segment newSegment() throws IOException {
    Segment open = segment;
    if (open == null) {
      int last = 0;
      for (Path other : StoredRun.segments(directory)) {
        String name = other.getFileName().toString();
        if (name.matches("[0-9]{6}-.*")) {
          last = Math.max(last, Integer.parseInt(name.substring(0, 6)));
        }
      }
      String name =
          String.format(
              Locale.ROOT, "%06d-%08x.jsonl", last + 1, ThreadLocalRandom.current().nextInt());
      Path folder = directory.resolve(StoredRun.SEGMENTS);
      Path file = Files.createFile(folder.resolve(name));
      open = new Segment(new RandomAccessFile(file.toFile(), "rw"), file, ledger);
      Disk.syncNames(folder);
      segment = open;
    }
    return open;
  }

  /** Every task and sample that was ever asked of this directory, so that none is hidden. */
  private byte[] roster() {
    Map<String, Seat> all = new HashMap<>();
    if (earlier != null) {
      earlier.seats().forEach(seat -> all.put(seat.id(), seat));
    }
    seats.forEach(seat -> all.merge(seat.id(), seat, (a, b) -> a.samples() > b.samples() ? a : b));
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    all.values().stream()
        .sorted(Comparator.comparingInt(Seat::position))
        .forEach(seat -> lines.writeBytes(SeatJson.line(seat)));
    return lines.toByteArray();
  }
}
