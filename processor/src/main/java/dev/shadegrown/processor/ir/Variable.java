package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.diagnostic.Span;

/** A named value or place. Identity is the object: two variables may have the same name. */
public final class Variable {
  /** Where a variable lives. */
  public enum Kind {
    /** An immutable local. */
    LET,
    /** A mutable local. */
    VAR,
    /** An immutable parameter. */
    PARAMETER,
    /** A parameter that stands for a caller's whole {@code VAR}; its type is the pointee's. */
    POINTER,
    /** A buffer, texture or sampler. */
    BINDING,
    /** A member of the generated {@code params} struct. */
    PARAM,
    /** A value set when the pipeline is made. */
    OVERRIDE,
    /** A static, evaluated by the compiler. */
    CONSTANT,
    /** Memory that one workgroup shares. */
    WORKGROUP,
    /** A global that each invocation has its own copy of, zero at the start. */
    PRIVATE
  }

  private final String name;
  private final Type type;
  private final Kind kind;
  private final String doc;
  private final Span span;
  private final boolean temporary;

  /** Describes a variable; {@code name} is a preference, which the namer makes legal and unique. */
  public Variable(String name, Type type, Kind kind, String doc, Span span) {
    this(name, type, kind, doc, span, false);
  }

  /** A variable with no Javadoc and no place in the source. */
  public Variable(String name, Type type, Kind kind) {
    this(name, type, kind, "", Span.NONE, false);
  }

  private Variable(String name, Type type, Kind kind, String doc, Span span, boolean temporary) {
    this.name = name;
    this.type = type;
    this.kind = kind;
    this.doc = doc;
    this.span = span;
    this.temporary = temporary;
  }

  /** A local that the user did not write, and that a pass may fold away. */
  public static Variable temporary(String name, Type type, Kind kind) {
    return new Variable(name, type, kind, "", Span.NONE, true);
  }

  /** Another variable that is the same in all but identity. */
  public Variable copy() {
    return new Variable(name, type, kind, doc, span, temporary);
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public Kind kind() {
    return kind;
  }

  public String doc() {
    return doc;
  }

  public Span span() {
    return span;
  }

  public boolean temporary() {
    return temporary;
  }

  /** Whether it belongs to one function. */
  public boolean local() {
    return kind == Kind.LET || kind == Kind.VAR || kind == Kind.PARAMETER || kind == Kind.POINTER;
  }

  /** The expression that names it. */
  public Expr read() {
    return new Expr.Read(this);
  }

  @Override
  public String toString() {
    return name;
  }
}
