package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.layout.Layout;
import java.util.List;

/**
 * How one layout is declared to the GPU.
 *
 * @param type the declared type
 * @param parts those of a struct's members, or of an array's one element
 * @param indices where each of a struct's members is in {@code type}, which may have padding too
 */
record StoredType(Layout layout, Type type, List<StoredType> parts, List<Integer> indices) {
  /** Whether it is declared as Java sees it, so that accesses need no rewriting. */
  boolean plain() {
    return type.equals(layout.type());
  }
}
