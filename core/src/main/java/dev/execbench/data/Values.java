package dev.execbench.data;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Other forms of what a row holds: rows, lists, strings, numbers, booleans and null. */
final class Values {
  private static final int SHOWN = 60;

  private Values() {}

  static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Row row) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      row.fields().forEach(field -> map.put(field.key(), plain(field.value())));
      return Collections.unmodifiableMap(map);
    }
    if (value instanceof List<?> items) {
      List<@Nullable Object> list = new ArrayList<>(items.size());
      items.forEach(item -> list.add(plain(item)));
      return Collections.unmodifiableList(list);
    }
    return value;
  }

  static String json(@Nullable Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = RowParser.JSON.createGenerator(text)) {
      out.disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS.mappedFeature());
      write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    if (value instanceof Row row) {
      out.writeStartObject();
      for (Row.Field field : row.fields()) {
        out.writeFieldName(field.key());
        write(field.value(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }

  /** A value as an error names it. */
  static String describe(@Nullable Object value) {
    if (value instanceof Row) {
      return "an object";
    }
    if (value instanceof List) {
      return "a list";
    }
    return value instanceof String text ? "the text " + quote(text) : cut(String.valueOf(value));
  }

  static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(cut(text))) + '"';
  }

  private static String cut(String text) {
    return text.length() <= SHOWN ? text : text.substring(0, SHOWN) + "...";
  }
}
