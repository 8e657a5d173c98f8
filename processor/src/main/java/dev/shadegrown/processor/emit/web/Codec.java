package dev.shadegrown.processor.emit.web;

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
  /** A codec whose expression is all there is to know of its bytes. */
  static Codec simple(String code, String name, String type, String typedArray) {
    return new Codec(code, name, code, type, type, typedArray);
  }

  /** The TypeScript type of the codec itself. */
  String type() {
    return "sg.Codec<" + in + ", " + out + ", " + Js.string(name) + ">";
  }
}
