package dev.execbench.value;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Python's {@code ==}, by keys. They are sorted and not hashed, so no input makes them collide. */
final class Equality {
  private Equality() {}

  /** A text that equal values share and no others do; null for a value that equals nothing. */
  static @Nullable String key(Value value) {
    List<Value> items = value.items();
    return switch (value.kind()) {
      case NONE, STR, BYTES -> value.toString();
      case INT -> Numbers.key(value.toString());
      case BOOL -> value.toString().equals("True") ? "1" : "0";
      case FLOAT -> Numbers.key(Numbers.toDouble(value));
      case COMPLEX ->
          Numbers.toDouble(items.get(1)) == 0 ? key(items.get(0)) : sequence("complex(", items);
      case BYTEARRAY -> key(items.get(0));
      case LIST -> sequence("list(", items);
      case TUPLE -> sequence("tuple(", items);
      case RAISED -> sequence("raised(", items);
      case SET, FROZENSET -> set(items);
      case DICT -> dict(items);
      case HANDLE -> null;
    };
  }

  private static @Nullable String sequence(String open, List<Value> items) {
    StringBuilder out = new StringBuilder(open);
    for (Value item : items) {
      String key = key(item);
      if (key == null) {
        return null;
      }
      out.append(key).append(',');
    }
    return out.append(')').toString();
  }

  private static @Nullable String set(List<Value> members) {
    TreeSet<String> keys = new TreeSet<>();
    for (Value member : members) {
      String key = key(member);
      if (key == null) {
        return null;
      }
      keys.add(key);
    }
    return "set(" + String.join(",", keys) + ")";
  }

  private static @Nullable String dict(List<Value> items) {
    Map<String, Value> entries = new TreeMap<>();
    for (int i = 0; i < items.size(); i += 2) {
      String key = key(items.get(i));
      if (key == null) {
        return null;
      }
      entries.put(key, items.get(i + 1));
    }
    String values = sequence("values(", List.copyOf(entries.values()));
    return values == null ? null : "dict(" + String.join(",", entries.keySet()) + values + ")";
  }
}
