package dev.execbench.cli.run;

import static java.util.stream.Collectors.joining;

import dev.execbench.cli.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Four output-prediction tasks, t1 to t4, whose answers are 2, 4, 6 and 8. The last two branch. */
record Quiz(Path folder) {
  static final String SUITE = "cruxeval-output";

  Path tasks() {
    return write(
        "tasks.jsonl",
        IntStream.rangeClosed(1, 4)
            .mapToObj(
                n ->
                    """
                    {"id": "t%s", "code": "def f(x):\\n    return 2 * x%s", "input": "%s", \
                    "output": "%s"}
                    """
                        .formatted(n, n <= 2 ? "" : " if x else 0", n, 2 * n))
            .collect(joining()));
  }

  /** An answers file, from words such as {@code t1=2}. */
  Path answers(String words) {
    return write(
        "answers.jsonl",
        Arrays.stream(words.split(" "))
            .map(word -> word.split("=", 2))
            .map(
                pair ->
                    "{\"task_id\": \"%s\", \"completion\": \"%s\"}\n".formatted(pair[0], pair[1]))
            .collect(joining()));
  }

  Cli grade(String answers, Object... options) {
    return Cli.run(join(options, "grade", SUITE, "--data", tasks(), "--answers", answers(answers)));
  }

  Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Object[] join(Object[] last, Object... first) {
    return Stream.concat(Arrays.stream(first), Arrays.stream(last)).toArray();
  }
}
