package dev.shadegrown.runtime.internal;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The layout of a C struct on a 64-bit platform. */
final class StructType {
  private static final Map<String, StructType> ALL = new ConcurrentHashMap<>();

  record Field(String type, int offset, int size) {}

  final int size;
  final Map<String, Field> fields = new LinkedHashMap<>();
  private final int alignment;

  private StructType(String name) {
    int end = 0;
    int widest = 1;
    for (String word : Declarations.find("struct", name)) {
      int colon = word.indexOf(':');
      String type = word.substring(colon + 1);
      int fieldSize = scalarSize(type);
      int fieldAlignment = fieldSize;
      if (fieldSize == 0) {
        fieldSize = named(type).size;
        fieldAlignment = named(type).alignment;
      }
      int offset = Math.ceilDiv(end, fieldAlignment) * fieldAlignment;
      fields.put(word.substring(0, colon), new Field(type, offset, fieldSize));
      end = offset + fieldSize;
      widest = Math.max(widest, fieldAlignment);
    }
    if (fields.isEmpty()) {
      throw new IllegalArgumentException("no struct " + name);
    }
    alignment = widest;
    size = Math.ceilDiv(end, widest) * widest;
  }

  static StructType named(String name) {
    StructType known = ALL.get(name);
    if (known == null) {
      known = new StructType(name);
      ALL.put(name, known);
    }
    return known;
  }

  Field field(String name) {
    return requireNonNull(fields.get(name), name);
  }

  /** The size of a number, a pointer or an enum; 0 for a struct. */
  private static int scalarSize(String type) {
    return switch (type) {
      case "u16" -> 2;
      case "u32", "f32" -> 4;
      case "u64", "f64", "ptr" -> 8;
      default -> Declarations.find("enum", type).isEmpty() ? 0 : 4;
    };
  }
}
