package dev.execbench.suites.cibench;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.execbench.error.InputException;
import dev.execbench.exec.Executor;
import dev.execbench.exec.Status;
import dev.execbench.executors.jupyter.CellResult;
import dev.execbench.executors.jupyter.JupyterSession;
import dev.execbench.executors.jupyter.KernelOptions;
import dev.execbench.model.ModelAdapter;
import dev.execbench.model.Request;
import dev.execbench.suites.answer.Answers;
import dev.execbench.suites.internal.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes new tasks about a CSV file: first a draft in Markdown, and from that a checked notebook.
 * Thread-safe. It holds no kernel between calls, so there is nothing to close.
 */
public final class NotebookMaker {
  private static final Pattern FIELD = Pattern.compile("\\{\\{(\\w+)}}");

  /** A fence around a whole reply. Its end needs no removing: no question follows it. */
  private static final Pattern WRAPPER = Pattern.compile("(?i)\\A`{3,}+(?:markdown|md)\\s++");

  private final Executor python;
  private final String input;
  private final Map<String, Path> mounts;

  private NotebookMaker(Executor python, Path csv) throws IOException {
    this.python = python;
    this.input = "data/" + csv.getFileName().toString().replaceAll("[^\\p{L}\\p{N}._-]", "_");
    this.mounts = Map.of(input, csv.toRealPath());
  }

  /**
   * A maker that runs code on {@code python}, which the caller closes.
   *
   * @throws InputException if {@code csv} is not a file
   */
  public static NotebookMaker about(Path csv, Executor python) throws IOException {
    if (!Files.isRegularFile(csv)) {
      throw new InputException(csv + ": is not a file");
    }
    return new NotebookMaker(python, csv);
  }

  /** Where the notebook expects the CSV file, relative to itself. */
  public String input() {
    return input;
  }

  /**
   * A draft from our template, filled with the file's columns.
   *
   * @throws InputException unless the file has a column of numbers and one of categories
   */
  public String fillTemplate() throws InterruptedException {
    JsonNode survey = survey();
    if (!survey.has("number") || !survey.has("category")) {
      throw new InputException(
          input + ": the template needs a column of numbers, and one of 2 to 20 different texts");
    }
    return fill("template.md", survey);
  }

  /**
   * A draft that {@code model} writes about {@code library}, in one call. The model is sent the
   * file's name and its columns' names and types, and no row.
   */
  public String draft(ModelAdapter model, String library) throws InterruptedException {
    String question = fill("draft.txt", survey()) + "\nThe library to practise: " + library;
    String reply = Answers.withoutReasoning(model.generate(Request.chat(question)).text()).strip();
    return "---\nmodule: %s\n---\n\n%s\n"
        .formatted(Ipynb.JSON.valueToTree(library), WRAPPER.matcher(reply).replaceFirst(""));
  }

  /**
   * Runs a draft in two new kernels, and gives the text of an {@code .ipynb} with its outputs.
   *
   * @throws InputException if the draft cannot be read, fails, or differs between the runs
   */
  public String check(String draft) throws InterruptedException {
    Notebook notebook = MarkdownNotebook.read("The draft", draft);
    KernelOptions options =
        KernelOptions.builder().environment(notebook.environment()).mounts(mounts).build();
    AnswerKey first = run(notebook, options);
    AnswerKey second = run(notebook, options);
    Ipynb file = new Ipynb();
    notebook.header().forEach(file.metadata()::put);
    ArrayNode types = file.metadata().putArray("step_types");
    if (!notebook.setup().isEmpty()) {
      file.code(notebook.setup(), List.of());
    }
    for (int i = 0; i < notebook.steps().size(); i++) {
      if (!first.targets().get(i).equals(second.targets().get(i))) {
        throw new InputException("Step " + (i + 1) + " gives another output each time it runs");
      }
      types.add(first.targets().get(i).type().label());
      file.markdown(notebook.steps().get(i).question());
      file.code(notebook.steps().get(i).code(), first.cells().get(i).outputs());
    }
    return file.toString();
  }

  private AnswerKey run(Notebook notebook, KernelOptions options) throws InterruptedException {
    try (JupyterSession session = JupyterSession.open(python, options)) {
      AnswerKey key = AnswerKey.run(notebook, session);
      if (key.fault().isPresent()) {
        throw new InputException(key.fault().get());
      }
      return key;
    }
  }

  private JsonNode survey() throws InterruptedException {
    KernelOptions options = KernelOptions.builder().mounts(mounts).build();
    try (JupyterSession session = JupyterSession.open(python, options)) {
      session.run(Resources.text(NotebookMaker.class, "survey.py"));
      CellResult cell = session.run("survey(" + Ipynb.JSON.valueToTree(input) + ")");
      if (cell.status() != Status.OK) {
        throw new InputException(input + ": pandas cannot read it: " + cell.error());
      }
      return Ipynb.JSON.readTree(Target.answer(cell));
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("survey.py printed no JSON", e);
    }
  }

  /** Each value is a JSON literal, which is also Python's, so a column's name stays text. */
  private static String fill(String resource, JsonNode survey) {
    return FIELD
        .matcher(Resources.text(NotebookMaker.class, resource))
        .replaceAll(field -> Matcher.quoteReplacement(survey.path(field.group(1)).toString()));
  }
}
