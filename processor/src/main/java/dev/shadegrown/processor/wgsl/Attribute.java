package dev.shadegrown.processor.wgsl;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An attribute. An argument that is a word of the attribute's own is a name. */
record Attribute(String name, List<Expression> arguments, int start, int end) {
  static @Nullable Attribute find(List<Attribute> attributes, String name) {
    for (Attribute attribute : attributes) {
      if (attribute.name.equals(name)) {
        return attribute;
      }
    }
    return null;
  }

  /** The word at a position among the arguments, or null if there are fewer. */
  @Nullable String word(int position) {
    return position < arguments.size() ? ((Expression.Name) arguments.get(position)).text() : null;
  }
}
