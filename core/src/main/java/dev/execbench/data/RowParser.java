package dev.execbench.data;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.execbench.data.TextReader.Refused;
import dev.execbench.error.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds rows from JSON tokens. It streams, since data binding is slow to start. */
final class RowParser {
  private static final int MAX_DEPTH = 500;

  /** A small value takes many times its text in memory, so a row's size alone bounds too little. */
  private static final int MAX_VALUES = 1_000_000;

  static final int MAX_DIGITS = 100_000;

  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(StreamReadFeature.USE_FAST_BIG_NUMBER_PARSER)
          // Python writes NaN and Infinity.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(MAX_DIGITS)
                  .build())
          .build();

  private final String file;
  private final TextReader text;
  private final JsonParser json;
  private boolean started;
  private boolean enclosed;
  private boolean closed;
  private int values;
  private long rowStart;

  /** The line of the row being read, or 0 between rows. */
  private int rowLine;

  /** Whether that row's first field stands beside its brace, as in JSON Lines. */
  private boolean oneLine;

  RowParser(String file, InputStream in) {
    this.file = file;
    try {
      text = new TextReader(in);
      json = JSON.createParser(text);
    } catch (IOException e) {
      close(in);
      throw new InputException(file + ":1: " + Causes.of(e), e);
    }
  }

  /** The next row, or null after the last. */
  @Nullable Row next() {
    if (closed) {
      return null;
    }
    try {
      Row row = read();
      if (row == null) {
        close();
      }
      return row;
    } catch (IOException e) {
      InputException error = explain(e);
      close();
      throw error;
    } catch (OutOfMemoryError e) {
      // A string takes about four times its size while it is read. Closing frees that.
      close();
      throw rowError("the row does not fit in memory; give Java more with -Xmx");
    }
  }

  private @Nullable Row read() throws IOException {
    rowLine = 0;
    values = 0;
    text.startRow();
    JsonToken token = json.nextToken();
    if (!started && token != null) {
      started = true;
      enclosed = token == JsonToken.START_ARRAY;
      if (enclosed) {
        token = json.nextToken();
      }
    }
    if (token == null || token.isStructEnd()) {
      if (json.nextToken() != null) {
        throw new Refused("more follows the end of the JSON array");
      }
      return null;
    }
    rowLine = line();
    oneLine = false;
    rowStart = json.currentTokenLocation().getCharOffset();
    Object value = value(1);
    if (!(value instanceof Row row)) {
      close();
      throw rowError("expected a JSON object, found " + Values.describe(value));
    }
    checkSize();
    return row;
  }

  /** The reader stops a row that is far over the limit; this catches the one just over it. */
  private void checkSize() throws Refused {
    if (json.currentLocation().getCharOffset() - rowStart > TextReader.ROW_BYTES) {
      throw TextReader.rowTooLarge();
    }
  }

  /** Making the string doubles the memory that it takes, so a long one is measured first. */
  private String string() throws IOException {
    if (json.getTextLength() > 1 << 20) {
      checkSize();
    }
    return json.getText();
  }

  private @Nullable Object value(int depth) throws IOException {
    if (++values > MAX_VALUES) {
      throw new Refused("the row is over the limit of 1,000,000 values");
    }
    JsonToken token = json.currentToken();
    if (token.isStructStart() && depth > MAX_DEPTH) {
      throw new Refused("the row is nested over the limit of " + MAX_DEPTH + " levels");
    }
    return switch (token) {
      case START_OBJECT -> object(depth);
      case START_ARRAY -> array(depth);
      case VALUE_STRING -> string();
      case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
      case VALUE_NUMBER_FLOAT -> json.getDoubleValue();
      case VALUE_NUMBER_INT ->
          json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? json.getBigIntegerValue()
              : (Object) json.getLongValue();
      default -> null;
    };
  }

  private Row object(int depth) throws IOException {
    int line = line();
    List<Row.Field> fields = new ArrayList<>(4);
    while (json.nextToken() != JsonToken.END_OBJECT) {
      if (depth == 1 && fields.isEmpty()) {
        oneLine = !enclosed && line() == line;
      }
      fields.add(field(depth));
    }
    return new Row(file, line, fields);
  }

  private Row.Field field(int depth) throws IOException {
    String key = json.currentName();
    int line = line();
    json.nextToken();
    return new Row.Field(key, line, value(depth + 1));
  }

  private List<@Nullable Object> array(int depth) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(depth + 1));
    }
    return items;
  }

  private int line() {
    return json.currentTokenLocation().getLineNr();
  }

  private InputException rowError(String cause) {
    return new InputException(file + ":" + Math.max(rowLine, 1) + ": " + cause);
  }

  private InputException explain(IOException e) {
    int line = json.currentLocation().getLineNr();
    if (rowLine > 0 && line > rowLine && oneLine) {
      // A line that lacks its end shows only on the next one.
      String seen = " (seen on line " + line + ")";
      return new InputException(file + ":" + rowLine + ": " + Causes.of(e) + seen, e);
    }
    return new InputException(file + ":" + line + ": " + Causes.of(e), e);
  }

  void close() {
    closed = true;
    close(json);
  }

  private static void close(Closeable source) {
    try {
      source.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
