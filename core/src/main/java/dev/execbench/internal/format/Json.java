package dev.execbench.internal.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Jackson's streaming API alone: data binding would add a large part of a short run's time. */
final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNestingDepth(50)
                  .build())
          .build();

  private Json() {}

  /** Writes the fields of an object. */
  interface Body {
    void write(JsonGenerator out) throws IOException;
  }

  /** One object on one line, with its newline. */
  static byte[] line(Body body) {
    return write(body, false);
  }

  static byte[] pretty(Body body) {
    return write(body, true);
  }

  private static byte[] write(Body body, boolean pretty) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      if (pretty) {
        out.useDefaultPrettyPrinter();
      }
      out.writeStartObject();
      body.write(out);
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    bytes.write('\n');
    return bytes.toByteArray();
  }

  static void strings(JsonGenerator out, String name, List<String> values) throws IOException {
    if (!values.isEmpty()) {
      out.writeArrayFieldStart(name);
      for (String value : values) {
        out.writeString(value);
      }
      out.writeEndArray();
    }
  }

  static void strings(JsonGenerator out, String name, Map<String, String> values)
      throws IOException {
    if (!values.isEmpty()) {
      out.writeObjectFieldStart(name);
      for (Map.Entry<String, String> entry : new TreeMap<>(values).entrySet()) {
        out.writeStringField(entry.getKey(), entry.getValue());
      }
      out.writeEndObject();
    }
  }

  static void optional(JsonGenerator out, String name, Optional<String> value) throws IOException {
    if (value.isPresent()) {
      out.writeStringField(name, value.get());
    }
  }

  static void unlessEmpty(JsonGenerator out, String name, String value) throws IOException {
    if (!value.isEmpty()) {
      out.writeStringField(name, value);
    }
  }

  static void constant(JsonGenerator out, String name, Enum<?> value) throws IOException {
    out.writeStringField(name, nameOf(value));
  }

  static String nameOf(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  /** Writes one element of an array of objects. */
  interface Element<T> {
    void write(JsonGenerator out, T value) throws IOException;
  }

  static <T> void objects(JsonGenerator out, String name, List<T> values, Element<T> element)
      throws IOException {
    if (!values.isEmpty()) {
      out.writeArrayFieldStart(name);
      for (T value : values) {
        out.writeStartObject();
        element.write(out, value);
        out.writeEndObject();
      }
      out.writeEndArray();
    }
  }

  /**
   * Reads one object.
   *
   * @throws IllegalArgumentException if the bytes are anything else
   */
  static Fields parse(byte[] bytes) {
    try (JsonParser in = FACTORY.createParser(bytes)) {
      if (in.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException("it is not a JSON object");
      }
      Fields fields = object(in);
      if (in.nextToken() != null) {
        throw new IllegalArgumentException("there is text after the JSON object");
      }
      return fields;
    } catch (IOException e) {
      throw new IllegalArgumentException(why(e), e);
    }
  }

  /** Jackson's own messages end in advice on configuring Jackson. */
  private static String why(IOException e) {
    if (e instanceof StreamConstraintsException) {
      return "it is nested over 50 deep, or has a number of over 1,000 digits";
    }
    if (e instanceof InputCoercionException) {
      return "a whole number does not fit in 64 bits";
    }
    if (!(e instanceof JsonProcessingException json) || json.getLocation() == null) {
      return "it is not Unicode text";
    }
    String message = json.getOriginalMessage();
    if (message.startsWith("Unexpected end-of-input")) {
      return "it is not JSON: it is cut short";
    }
    JsonLocation at = json.getLocation();
    return "it is not JSON: "
        + (message.startsWith("Duplicate field") ? "a key appears twice" : "it goes wrong")
        + (at.getLineNr() > 1 ? " on line " + at.getLineNr() : " near column " + at.getColumnNr());
  }

  private static Fields object(JsonParser in) throws IOException {
    Map<String, Object> fields = new HashMap<>();
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      if (in.nextToken() != JsonToken.VALUE_NULL) {
        fields.put(name, value(in));
      }
    }
    return new Fields(fields);
  }

  private static Object value(JsonParser in) throws IOException {
    return switch (in.currentToken()) {
      case START_OBJECT -> object(in);
      case START_ARRAY -> {
        List<Object> values = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          values.add(value(in));
        }
        yield values;
      }
      case VALUE_STRING -> in.getText();
      case VALUE_NUMBER_INT -> Long.valueOf(in.getLongValue());
      case VALUE_NUMBER_FLOAT -> Double.valueOf(in.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      default -> throw new IllegalArgumentException("an array holds null");
    };
  }
}
