package dev.execbench.internal.journal;

import dev.execbench.error.InputException;
import dev.execbench.internal.format.Line;
import dev.execbench.internal.format.Manifest;
import dev.execbench.internal.format.SeatJson;
import dev.execbench.internal.plan.Roster;
import dev.execbench.internal.plan.Roster.Seat;
import dev.execbench.result.Results;
import dev.execbench.result.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run directory as it was when it was read. Reading takes no lock and writes nothing. */
public record StoredRun(Path directory, Manifest manifest, List<Seat> seats, Ledger ledger) {
  static final String MANIFEST = "manifest.json";
  static final String ROSTER = "roster.jsonl";
  static final String SEGMENTS = "segments";

  public static StoredRun read(Path directory) {
    Manifest manifest = manifest(directory);
    List<Seat> seats = seats(directory.resolve(ROSTER));
    Ledger ledger = new Ledger();
    for (Path segment : segments(directory)) {
      Location.Source source = new Location.NamedFile(segment);
      Disk.readLines(
          segment,
          true,
          (bytes, offset) ->
              index(Line.parse(bytes), new Location(source, offset, bytes.length), ledger));
    }
    return new StoredRun(directory, manifest, seats, ledger);
  }

  public static Manifest manifest(Path directory) {
    Path file = directory.resolve(MANIFEST);
    if (!Files.exists(file)) {
      throw new InputException(
          directory
              + " is not a run directory: "
              + (Files.isDirectory(directory)
                  ? "it has no " + MANIFEST
                  : Files.exists(directory) ? "it is a file" : "it does not exist"));
    }
    try {
      if (Files.size(file) > 64 << 20) {
        throw new IllegalArgumentException("it is larger than 64 MiB");
      }
      return Manifest.parse(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new InputException("Cannot read " + file + ": " + Disk.why(e), e);
    } catch (IllegalArgumentException e) {
      throw new InputException(file + ": " + e.getMessage(), e);
    }
  }

  public Results results() {
    return ledger.results(manifest.info(), seats, directory);
  }

  /** In the order in which they count. */
  static List<Path> segments(Path directory) {
    Path folder = directory.resolve(SEGMENTS);
    if (!Files.exists(folder)) {
      return List.of();
    }
    List<Path> segments = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString();
        if (name.matches(".*\\.jsonl\\.(gz|bz2|xz|zst|zip)")) {
          throw new InputException(file + " is compressed; unpack it");
        }
        if (name.endsWith(".jsonl") && !name.startsWith(".")) {
          segments.add(file);
        }
      }
    } catch (IOException e) {
      throw new InputException("Cannot read " + folder + ": " + Disk.why(e), e);
    }
    segments.sort(Comparator.comparing(file -> file.getFileName().toString()));
    return segments;
  }

  private static List<Seat> seats(Path file) {
    Map<String, Seat> seats = new LinkedHashMap<>();
    Disk.readLines(
        file,
        false,
        (line, offset) -> {
          Seat seat = SeatJson.parse(line);
          if (seats.put(seat.id(), seat) != null) {
            throw new IllegalArgumentException("the task " + seat.id() + " is listed twice");
          }
        });
    long attempts = seats.values().stream().mapToLong(Seat::samples).sum();
    if (attempts == 0 || attempts > Roster.MOST_ATTEMPTS) {
      throw new InputException(
          file + " lists " + attempts + " attempts; a run has from 1 to " + Roster.MOST_ATTEMPTS);
    }
    return List.copyOf(seats.values());
  }

  private static void index(Line line, Location location, Ledger ledger) {
    switch (line.type()) {
      case PROMPT -> ledger.addPrompt(line.hash(), location);
      case REPLY -> ledger.addReply(line.task(), line.sample(), location, line.spent());
      case ATTEMPT -> ledger.addAttempt(line.attempt(), location, Transcript.EMPTY);
    }
  }
}
