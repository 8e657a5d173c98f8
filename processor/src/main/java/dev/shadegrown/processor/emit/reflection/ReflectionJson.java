package dev.shadegrown.processor.emit.reflection;

import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.TypeLayout;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes reflection as JSON. */
public final class ReflectionJson {
  /** The lists that are there even when they are empty. */
  private static final Set<String> ALWAYS =
      Set.of("bindGroups", "entries", "stages", "visibility", "values");

  private final StringBuilder text = new StringBuilder();
  private final boolean indented;

  private ReflectionJson(boolean indented) {
    this.indented = indented;
  }

  /** The text of {@code Name.json}. */
  public static String write(Reflection reflection) {
    return new ReflectionJson(true).value(reflection, "\n").append('\n').toString();
  }

  /** The same with no white space. */
  public static String compact(Reflection reflection) {
    return new ReflectionJson(false).value(reflection, "").toString();
  }

  /** Writes a value; {@code margin} starts a line at its depth. */
  private StringBuilder value(Object value, String margin) {
    if (value instanceof Record record) {
      return object(record, margin);
    }
    if (value instanceof List<?> list) {
      String inner = deeper(margin);
      text.append('[');
      for (int i = 0; i < list.size(); i++) {
        text.append(i == 0 ? "" : ",").append(inner);
        value(list.get(i), inner);
      }
      return text.append(list.isEmpty() ? "" : margin).append(']');
    }
    return value instanceof Integer || value instanceof Boolean
        ? text.append(value)
        : string(value.toString());
  }

  private StringBuilder object(Record record, String margin) {
    Components components = Components.of(record);
    String inner = deeper(margin);
    int start = text.append('{').length();
    if (record instanceof TypeLayout) {
      field("kind", components.kind().toLowerCase(Locale.ROOT), inner);
    }
    @Nullable Object[] parts = components.values();
    for (int i = 0; i < parts.length; i++) {
      String name = components.names().get(i);
      Object part = parts[i];
      if (part != null
          && !(part instanceof Boolean flag && !flag)
          && !(part instanceof List<?> list && list.isEmpty() && !ALWAYS.contains(name))) {
        text.append(text.length() == start ? "" : ",");
        field(name, part, inner);
      }
    }
    return text.append(text.length() == start ? "" : margin).append('}');
  }

  private void field(String name, Object value, String margin) {
    text.append(margin).append('"').append(name).append(indented ? "\": " : "\":");
    value(value, margin);
  }

  private String deeper(String margin) {
    return indented ? margin + "  " : margin;
  }

  private StringBuilder string(String string) {
    text.append('"');
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      if (c < ' ') {
        text.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else if (c == '"' || c == '\\') {
        text.append('\\').append(c);
      } else {
        text.append(c);
      }
    }
    return text.append('"');
  }
}
