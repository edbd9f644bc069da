package dev.execbench.suites.cibench;

import dev.execbench.executors.jupyter.CellResult;
import dev.execbench.executors.jupyter.Output;
import dev.execbench.value.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a step should put out.
 *
 * @param text the number, text or table (as CSV)
 * @param figure a PNG file
 * @param tolerance the absolute error that a number may have; 0 allows for rounding alone
 */
record Target(Type type, String text, Bytes figure, double tolerance) {
  private static final Pattern NUMBER =
      Pattern.compile("(?:[a-z][\\w.]*+\\()?[-+]?\\d[\\d.,]*+(?:e[-+]?\\d++)?%?\\)?");

  /** How a step is judged. The first four are the authors'. */
  enum Type {
    EXEC,
    NUM,
    TEXT,
    VIS,
    TABLE;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A step whose reference lacks the declared kind of output has only to run. */
  static Target of(Optional<Type> declared, CellResult reference) {
    List<Bytes> figures = reference.all(Output.Kind.FIGURE);
    String text = answer(reference);
    Type byText = NUMBER.matcher(text).matches() ? Type.NUM : Type.TEXT;
    Type type = declared.orElse(figures.isEmpty() ? byText : Type.VIS);
    if (type == Type.EXEC || (type == Type.VIS ? figures.isEmpty() : text.isEmpty())) {
      return new Target(Type.EXEC, "", Bytes.EMPTY, 0);
    }
    return type == Type.VIS
        ? new Target(type, "", figures.get(figures.size() - 1), 0)
        : new Target(type, text, Bytes.EMPTY, 0);
  }

  /** A cell's last value, or else what it printed. */
  static String answer(CellResult cell) {
    List<Bytes> values = cell.all(Output.Kind.RESULT);
    return (values.isEmpty() ? cell.text(Output.Kind.STDOUT) : values.get(values.size() - 1).text())
        .strip();
  }
}
