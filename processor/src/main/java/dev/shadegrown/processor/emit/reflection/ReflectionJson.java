package dev.shadegrown.processor.emit.reflection;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.TypeLayout;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes reflection as JSON. */
public final class ReflectionJson {
  /** The lists that are there even when they are empty. */
  private static final Set<String> ALWAYS =
      Set.of("bindGroups", "entries", "stages", "visibility", "values");

  private static final Gson GSON = new GsonBuilder().setPrettyPrinting().create();

  private ReflectionJson() {}

  /** The text of {@code Name.json}. */
  public static String write(Reflection reflection) {
    return GSON.toJson(tree(reflection)) + "\n";
  }

  /** The JSON of any reflection record, or of a list of them. */
  public static JsonElement tree(Object value) {
    if (value instanceof Record record) {
      JsonObject object = new JsonObject();
      if (record instanceof TypeLayout) {
        object.addProperty("kind", record.getClass().getSimpleName().toLowerCase(Locale.ROOT));
      }
      Components.forEach(
          record,
          (name, part) -> {
            if (part != null
                && !part.equals(false)
                && (!part.equals(List.of()) || ALWAYS.contains(name))) {
              object.add(name, tree(part));
            }
          });
      return object;
    }
    if (value instanceof List<?> list) {
      JsonArray array = new JsonArray();
      list.forEach(element -> array.add(tree(element)));
      return array;
    }
    if (value instanceof Number number) {
      return new JsonPrimitive(number);
    }
    return value instanceof Boolean flag
        ? new JsonPrimitive(flag)
        : new JsonPrimitive(value.toString());
  }
}
