package dev.shadegrown.processor.emit.web;

/** The text of a module and of its declarations, which grow side by side. */
final class Source {
  private final StringBuilder code = new StringBuilder();
  private final StringBuilder declarations = new StringBuilder();
  private final boolean minify;

  Source(boolean minify) {
    this.minify = minify;
  }

  void code(String statement) {
    code.append(minify ? Js.squeeze(statement) : "\n" + statement + "\n");
  }

  void declaration(String doc, String text) {
    declarations.append('\n').append(Js.comment(doc)).append(text.stripTrailing()).append('\n');
  }

  void constant(String doc, String name, String type, String value) {
    code("export const " + name + " = " + value + ";");
    declaration(doc, "export declare const " + name + ": " + type + ";");
  }

  /** A constant that holds shader code, in which every line is kept as it is. */
  void text(String doc, String name, String type, String value) {
    code.append("\nexport const ").append(name).append(" = ").append(value).append(";\n");
    declaration(doc, "export declare const " + name + ": " + type + ";");
  }

  void function(String doc, String name, String signature, String arrow) {
    code("export const " + name + " = " + arrow + ";");
    declaration(doc, "export declare function " + name + signature + ";");
  }

  String code() {
    return code.toString();
  }

  String declarations() {
    return declarations.toString();
  }
}
