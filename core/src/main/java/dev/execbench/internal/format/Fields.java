package dev.execbench.internal.format;

import dev.execbench.result.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object. A field that is missing or of the wrong type is an {@link
 * IllegalArgumentException} that names it; a missing array, map or flag is empty or false.
 */
final class Fields {
  private static final Fields EMPTY = new Fields(Map.of());

  private final Map<String, Object> values;

  Fields(Map<String, Object> values) {
    this.values = values;
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  Set<String> names() {
    return values.keySet();
  }

  String text(String name) {
    return as(name, values.get(name), String.class, "a string");
  }

  String textOrEmpty(String name) {
    return has(name) ? text(name) : "";
  }

  Optional<String> optionalText(String name) {
    return has(name) ? Optional.of(text(name)) : Optional.empty();
  }

  long integer(String name) {
    return as(name, values.get(name), Long.class, "a whole number");
  }

  int count(String name) {
    long value = integer(name);
    if (value < 0 || value > Integer.MAX_VALUE) {
      throw new IllegalArgumentException("'" + name + "' is out of range: " + value);
    }
    return (int) value;
  }

  /** JSON has no NaN or infinity, so those are strings. */
  double number(String name) {
    Object value = values.get(name);
    if (value instanceof String text && List.of("NaN", "Infinity", "-Infinity").contains(text)) {
      return Double.parseDouble(text);
    }
    return as(name, value, Number.class, "a number").doubleValue();
  }

  boolean flag(String name) {
    return has(name) && as(name, values.get(name), Boolean.class, "true or false");
  }

  <E extends Enum<E>> E constant(String name, E[] constants) {
    String text = text(name);
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(text)) {
        return constant;
      }
    }
    throw new IllegalArgumentException("'" + name + "' cannot be '" + Step.clip(text) + "'");
  }

  Fields object(String name) {
    return has(name) ? as(name, values.get(name), Fields.class, "an object") : EMPTY;
  }

  <T> List<T> objects(String name, Function<Fields, T> read) {
    List<T> all = new ArrayList<>();
    for (Object element : array(name)) {
      all.add(read.apply(as(name, element, Fields.class, "an array of objects")));
    }
    return all;
  }

  List<String> texts(String name) {
    List<String> all = new ArrayList<>();
    for (Object element : array(name)) {
      all.add(as(name, element, String.class, "an array of strings"));
    }
    return all;
  }

  Map<String, String> textMap(String name) {
    Fields object = object(name);
    Map<String, String> all = new TreeMap<>();
    for (String key : object.names()) {
      all.put(key, object.text(key));
    }
    return all;
  }

  private List<?> array(String name) {
    return has(name) ? as(name, values.get(name), List.class, "an array") : List.of();
  }

  private static <T> T as(String name, @Nullable Object value, Class<T> type, String what) {
    if (value == null) {
      throw new IllegalArgumentException("'" + name + "' is missing");
    }
    if (!type.isInstance(value)) {
      throw new IllegalArgumentException("'" + name + "' is not " + what);
    }
    return type.cast(value);
  }
}
