package dev.shadegrown.processor.wgsl;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One declaration at module scope, which the parser fills in. */
final class Declaration {
  enum Kind {
    VAR,
    CONST,
    OVERRIDE,
    ALIAS,
    STRUCT,
    FUNCTION,
    ASSERTION
  }

  /** A member of a struct, or a parameter. */
  record Field(Token name, List<Attribute> attributes, Expression.Name type, int start) {}

  final Kind kind;

  /** Of an assertion, its keyword. */
  final Token name;

  final List<Attribute> attributes;
  final Uses uses;
  final int start;
  int end;

  /** Of a variable, its address space and access mode, where it states them. */
  List<Token> qualifiers = List.of();

  /** Of a function, its result. */
  Expression.@Nullable Name type;

  @Nullable Expression value;
  List<Field> fields = List.of();
  List<Attribute> resultAttributes = List.of();

  /** Of a function, the positions just inside its opening parenthesis and brace. */
  int parametersStart;

  int bodyStart;

  Declaration(Kind kind, Token name, List<Attribute> attributes, Uses uses, int start) {
    this.kind = kind;
    this.name = name;
    this.attributes = attributes;
    this.uses = uses;
    this.start = start;
  }

  String name() {
    return name.text();
  }

  String qualifier(int position, String otherwise) {
    return position < qualifiers.size() ? qualifiers.get(position).text() : otherwise;
  }

  @Nullable Attribute attribute(String attribute) {
    return Attribute.find(attributes, attribute);
  }
}
