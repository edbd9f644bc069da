package dev.execbench.cli;

import java.io.IOException;

/**
 * One command of {@code execbench}. To add one, give a public class picocli's {@code @Command(name
 * = ..., description = ...)} and {@code @AutoService(Subcommand.class)}. It gets {@code --help} and
 * {@code --json} without declaring them.
 *
 * <p>A command reports bad input by throwing {@link dev.execbench.error.InputException}, and prints
 * only through its {@link Console}.
 */
public interface Subcommand {
  /** The exit status when the work is done. */
  int DONE = 0;

  /** The exit status when a threshold was missed or the run is incomplete. */
  int FELL_SHORT = 1;

  /** The exit status for bad usage or input, or for a host that lacks what the work needs. */
  int BAD_INPUT = 2;

  /** Does the work, and returns the exit status. Ctrl-C interrupts the calling thread. */
  int run(Console console) throws IOException, InterruptedException;
}
