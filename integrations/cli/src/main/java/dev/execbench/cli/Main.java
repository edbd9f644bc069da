package dev.execbench.cli;

import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The entry point of {@code execbench}. */
public final class Main {
  private static final int SECONDS_TO_STOP = 20;

  private Main() {}

  public static void main(String[] args) {
    Console console = Console.system();
    // A library that logs or prints must neither break the JSON on stdout nor reach the terminal
    // unescaped.
    PrintStream notes = console.noteStream();
    System.setOut(notes);
    System.setErr(notes);

    CompletableFuture<Integer> status = new CompletableFuture<>();
    Thread command = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(command, status), "stop"));
    try {
      status.complete(run(console, args));
    } finally {
      status.complete(Subcommand.FELL_SHORT);
    }
    System.exit(status.join());
  }

  /** Runs one command line in this process, and returns its exit status. */
  public static int run(Console console, String... args) {
    return new Dispatcher(console).dispatch(args);
  }

  /** On Ctrl-C or SIGTERM, lets the command save its work and say how to go on. */
  private static void stop(Thread command, CompletableFuture<Integer> status) {
    if (status.isDone()) {
      return;
    }
    command.interrupt();
    Runtime.getRuntime()
        .halt(
            status
                .completeOnTimeout(Subcommand.FELL_SHORT, SECONDS_TO_STOP, TimeUnit.SECONDS)
                .join());
  }
}
