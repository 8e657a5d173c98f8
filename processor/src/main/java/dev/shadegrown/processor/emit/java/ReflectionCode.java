package dev.shadegrown.processor.emit.java;

import com.palantir.javapoet.CodeBlock;
import dev.shadegrown.processor.emit.reflection.Components;
import dev.shadegrown.reflect.Encoded;
import dev.shadegrown.reflect.Reflection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes reflection into generated code, as the text that {@link Encoded} reads. */
public final class ReflectionCode {
  private ReflectionCode() {}

  /** An expression for a {@code Reflection} or a {@code GroupLayout}. */
  public static CodeBlock of(Record record) {
    StringBuilder text = new StringBuilder();
    encode(record, text);
    return CodeBlock.of(
        "$T.$L($L)",
        Encoded.class,
        record instanceof Reflection ? "reflection" : "group",
        JavaText.string(text.toString()));
  }

  private static void encode(@Nullable Object value, StringBuilder text) {
    if (value instanceof Record record) {
      text.append(record.getClass().getSimpleName()).append(' ');
      Components.forEach(record, (name, part) -> encode(part, text));
    } else if (value instanceof List<?> list) {
      text.append(list.size()).append(' ');
      list.forEach(element -> encode(element, text));
    } else if (value instanceof String string) {
      text.append(string.length()).append(' ').append(string).append(' ');
    } else {
      text.append(value == null ? "-" : value instanceof Enum<?> constant ? constant.name() : value)
          .append(' ');
    }
  }
}
