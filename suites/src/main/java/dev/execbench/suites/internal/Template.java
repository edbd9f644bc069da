package dev.execbench.suites.internal;

import com.google.common.base.Ascii;
import dev.execbench.error.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text with fields such as <code>{{code}}</code>, split once so that filling it is cheap. */
final class Template {
  private static final Pattern FIELD = Pattern.compile("\\{\\{ *([A-Za-z_]+) *}}");

  private final List<String> texts = new ArrayList<>();
  private final List<Integer> slots = new ArrayList<>();

  /** Of {@code fields}, the text must use the first. */
  Template(String text, List<String> fields) {
    Matcher field = FIELD.matcher(text);
    int end = 0;
    while (field.find()) {
      int slot = fields.indexOf(field.group(1));
      if (slot < 0) {
        throw new InputException(
            "The template has the unknown field %s. Its fields are: %s"
                .formatted(Ascii.truncate(field.group(), 100, "..."), String.join(", ", fields)));
      }
      texts.add(text.substring(end, field.start()));
      slots.add(slot);
      end = field.end();
    }
    texts.add(text.substring(end));
    if (!slots.contains(0)) {
      throw new InputException("The template must have the field {{" + fields.get(0) + "}}");
    }
  }

  /** The values come in the order of the fields. Fields within a value stay as they are. */
  String fill(String... values) {
    StringBuilder out = new StringBuilder(1024);
    for (int i = 0; i < slots.size(); i++) {
      out.append(texts.get(i)).append(values[slots.get(i)]);
    }
    return out.append(texts.get(slots.size())).toString();
  }
}
