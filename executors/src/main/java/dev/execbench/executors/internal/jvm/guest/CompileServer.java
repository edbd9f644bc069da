package dev.execbench.executors.internal.jvm.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Runs in the sandbox, and compiles one program for each line that it reads. Each gets a new
 * compiler and a new folder, and none of a program's code is ever loaded here.
 *
 * <p>A request is a count, that many arguments, then names and contents of files. An answer is the
 * exit code, the messages, then names and contents of what was made.
 */
public final class CompileServer {
  /** In an argument: the folder of the request's files. */
  public static final String FILES = "{files}";

  /** In an argument: the folder for what the compiler makes. */
  public static final String OUT = "{out}";

  /** In an argument: a folder with nothing in it. */
  public static final String EMPTY = "{empty}";

  private CompileServer() {}

  /** The one argument is {@code javac}, or the class of Kotlin's compiler. */
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    PrintStream answers = System.out;
    System.setOut(System.err);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    int count = 0;
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      // A compiler may remember a jar by its path, so no path is used twice.
      Path folder = Path.of("request-" + count++).toAbsolutePath();
      Words answer = serve(arguments[0], Words.parse(line), folder);
      for (Path path : walk(folder)) {
        Files.delete(path);
      }
      answers.println(answer);
      answers.flush();
    }
    System.exit(0);
  }

  private static Words serve(String compiler, Words request, Path folder)
      throws IOException, ReflectiveOperationException {
    Path files = Files.createDirectories(folder.resolve("files"));
    Path out = Files.createDirectory(folder.resolve("out"));
    Path empty = Files.createDirectory(folder.resolve("empty"));
    String[] arguments = new String[Integer.parseInt(request.nextText())];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          request
              .nextText()
              .replace(FILES, files.toString())
              .replace(OUT, out.toString())
              .replace(EMPTY, empty.toString());
    }
    while (request.hasNext()) {
      Path file = files.resolve(request.nextText());
      Files.createDirectories(file.getParent());
      Files.write(file, request.next());
    }
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    int code = compile(compiler, arguments, new PrintStream(said, true, UTF_8));
    String messages =
        said.toString(UTF_8).replace(files + "/", "").replace(folder.getFileName() + "/files/", "");
    Words answer = new Words().add(Integer.toString(code)).add(messages);
    for (Path path : walk(out)) {
      if (Files.isRegularFile(path)) {
        answer.add(out.relativize(path).toString()).add(Files.readAllBytes(path));
      }
    }
    return answer;
  }

  private static int compile(String compiler, String[] arguments, PrintStream messages)
      throws ReflectiveOperationException {
    if (compiler.equals("javac")) {
      return ToolProvider.findFirst(compiler).orElseThrow().run(messages, messages, arguments);
    }
    Class<?> type = Class.forName(compiler);
    Object exit =
        type.getMethod("exec", PrintStream.class, String[].class)
            .invoke(type.getConstructor().newInstance(), messages, arguments);
    return (Integer) exit.getClass().getMethod("getCode").invoke(exit);
  }

  /** Each folder comes after what it holds. */
  private static List<Path> walk(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.sorted(Comparator.reverseOrder()).toList();
    }
  }
}
