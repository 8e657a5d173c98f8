package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.diagnostic.Span;
import java.util.List;

/** What a caller knows of a function. Identity is the object, and it outlives rewritten bodies. */
public final class Signature {
  private final String name;
  private final List<Variable> parameters;
  private final Type result;
  private final boolean effects;
  private final String doc;
  private final Span span;

  /** Describes a function; {@code name} is a preference, which the namer makes legal and unique. */
  public Signature(
      String name, List<Variable> parameters, Type result, boolean effects, String doc, Span span) {
    this.name = name;
    this.parameters = List.copyOf(parameters);
    this.result = result;
    this.effects = effects;
    this.doc = doc;
    this.span = span;
  }

  public String name() {
    return name;
  }

  public List<Variable> parameters() {
    return parameters;
  }

  public Type result() {
    return result;
  }

  /** Whether a call changes anything outside the function, so that it must stay a statement. */
  public boolean effects() {
    return effects;
  }

  public String doc() {
    return doc;
  }

  public Span span() {
    return span;
  }

  /** Whether it is the compiler's own code for a built-in, a JDK method or an operator. */
  public boolean builtIn() {
    return span.owner().startsWith("dev.shadegrown.processor.prelude.")
        || span.owner().startsWith("dev.shadegrown.internal.");
  }

  @Override
  public String toString() {
    return name;
  }
}
