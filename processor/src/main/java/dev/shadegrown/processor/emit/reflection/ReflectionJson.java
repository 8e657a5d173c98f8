package dev.shadegrown.processor.emit.reflection;

import com.google.gson.stream.JsonWriter;
import dev.shadegrown.generated.RecordComponents;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.TypeLayout;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes reflection as JSON. */
public final class ReflectionJson {
  /** The lists that are there even when they are empty. */
  private static final Set<String> ALWAYS =
      Set.of("bindGroups", "entries", "stages", "visibility", "values");

  private ReflectionJson() {}

  /** The text of {@code Name.json}. */
  public static String write(Reflection reflection) {
    return text(reflection, "  ") + "\n";
  }

  /** The same with no white space. */
  public static String compact(Reflection reflection) {
    return text(reflection, "");
  }

  /** Streams it, since a {@code Gson} is slow to set up in a new JVM. */
  private static String text(Reflection reflection, String indent) {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.setIndent(indent);
      object(json, reflection);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void value(JsonWriter json, Object value) throws IOException {
    if (value instanceof Record record) {
      object(json, record);
    } else if (value instanceof List<?> list) {
      json.beginArray();
      for (Object element : list) {
        value(json, element);
      }
      json.endArray();
    } else if (value instanceof Integer number) {
      json.value(number.longValue());
    } else if (value instanceof Boolean flag) {
      json.value(flag);
    } else {
      json.value(value.toString());
    }
  }

  private static void object(JsonWriter json, Record record) throws IOException {
    String[] names = RecordComponents.names(record);
    json.beginObject();
    if (record instanceof TypeLayout) {
      json.name("kind").value(record.getClass().getSimpleName().toLowerCase(Locale.ROOT));
    }
    @Nullable Object[] parts = RecordComponents.values(record);
    for (int i = 0; i < parts.length; i++) {
      String name = names[i];
      Object part = parts[i];
      if (part != null
          && !(part instanceof Boolean flag && !flag)
          && !(part instanceof List<?> list && list.isEmpty() && !ALWAYS.contains(name))) {
        value(json.name(name), part);
      }
    }
    json.endObject();
  }
}
