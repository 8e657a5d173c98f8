package dev.shadegrown.processor.emit.web;

import dev.shadegrown.reflect.BindEntry;

/**
 * How a module spells one layout.
 *
 * @param code the expression for its codec
 * @param name its type's name, with which buffers of it are marked
 * @param signature equal for two layouts only if their bytes mean the same
 * @param in the TypeScript type that it writes
 * @param out the TypeScript type that it reads
 * @param typedArray the class that holds many of it, or empty
 */
record Codec(String code, String name, String signature, String in, String out, String typedArray) {
  private static final String ROWS = "sg.rows(";

  /** A codec whose expression is all there is to know of its bytes. */
  static Codec simple(String code, String name, String type, String typedArray) {
    return new Codec(code, name, code, type, type, typedArray);
  }

  /** The codec of an array of arrays, whose innermost rows are of this one. */
  Codec rows(BindEntry.Rows rows) {
    String levels = "[]".repeat(rows.depth() - 1);
    String taken = in;
    for (int level = 1; level < rows.depth(); level++) {
      taken = "readonly (" + taken + ")[]";
    }
    String made = ROWS + code + ", " + rows.depth() + ", " + rows.binding() + ")";
    return new Codec(made, name + levels, signature + levels, taken, out + levels, "");
  }

  /** The TypeScript type of the codec itself. */
  String type() {
    String kind = code.startsWith(ROWS) ? "sg.RowsCodec<" : "sg.Codec<";
    return kind + in + ", " + out + ", " + Js.string(name) + ">";
  }
}
