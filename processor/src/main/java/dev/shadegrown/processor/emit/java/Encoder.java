package dev.shadegrown.processor.emit.java;

import dev.shadegrown.processor.emit.reflection.Components;
import dev.shadegrown.reflect.Encoded;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes data into generated code, as the text that {@link Encoded} reads. */
public final class Encoder {
  /** The reader's class; named in full, since initialisers are resolved only once. */
  static final String READER = Encoded.class.getName();

  private final StringBuilder text = new StringBuilder();
  private final List<String> codecs = new ArrayList<>();

  /** Adds a reflection record, a list, a string, a number, a flag, an enum constant or null. */
  public Encoder value(@Nullable Object value) {
    if (value == null) {
      text.append("- ");
    } else if (value instanceof String string) {
      text.append(string.length()).append(' ').append(string).append(' ');
    } else if (value instanceof Record record) {
      Components components = Components.of(record);
      word(components.kind());
      for (Object part : components.values()) {
        value(part);
      }
    } else if (value instanceof List<?> list) {
      text.append(list.size()).append(' ');
      for (int i = 0; i < list.size(); i++) {
        value(list.get(i));
      }
    } else {
      word(value instanceof Enum<?> constant ? constant.name() : value.toString());
    }
    return this;
  }

  /** Adds a word with no space in it. */
  Encoder word(String word) {
    text.append(word).append(' ');
    return this;
  }

  /** Adds a codec that Java code gives, so that build tools and shrinkers see its class. */
  void given(String expression) {
    if (!codecs.contains(expression)) {
      codecs.add(expression);
    }
    word("given").value(codecs.indexOf(expression));
  }

  /** An expression for the text alone. */
  String literal() {
    return Literals.string(text.toString());
  }

  /** The arguments of a call that takes a lookup, {@code before}, the text and its codecs. */
  public String arguments(String... before) {
    List<String> all = new ArrayList<>(List.of(before));
    all.add(literal());
    all.addAll(codecs);
    return Literals.arguments("java.lang.invoke.MethodHandles.lookup()", all);
  }

  /** An expression for the one codec that was added, of whatever type its place asks. */
  String codec() {
    return codecs.size() == 1 && text.indexOf("given ") == 0
        ? codecs.get(0)
        : READER + ".codec" + arguments();
  }
}
