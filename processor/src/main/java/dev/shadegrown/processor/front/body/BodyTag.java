package dev.shadegrown.processor.front.body;

import dev.shadegrown.processor.diagnostic.Tag;

/** What method bodies can get wrong. */
public enum BodyTag implements Tag {
  UNSUPPORTED(
      "Java that has no shader form, such as strings, `try` or `synchronized`",
      "Move it to host code"),
  DOUBLE(
      "`double` outside constant expressions and `(float) Math.f(x)`",
      "Write the float spelling, such as `0.5f`"),
  NULL("`null`", "Use a flag or a neutral value"),
  IDENTITY("`==` or `!=` on objects", "Compare members, or indices"),
  NO_SOURCE(
      "A method or static whose source the compiler cannot read",
      "Annotate its class with `@ShaderLibrary`, or use a built-in"),
  RECURSION(
      "A method that calls itself with the same kinds of argument",
      "Use a loop, with an array as the stack"),
  STATIC(
      "A static that is not final, is written, or that the compiler cannot evaluate",
      "Give it a constant initialiser, or make it a component"),
  READ_ONLY(
      "A write to a uniform, a read-only buffer, a static or a component",
      "Write to a writable storage buffer or a local"),
  SECOND_HOME(
      "A mutable object or array that would live in two places",
      "Store a new object with the same fields, or make it a record"),
  STALE_REFERENCE(
      "A reference used after its slot was replaced",
      "Read what is needed before replacing the slot"),
  RUNTIME_CHOICE(
      "A choice at run time between classes, lambdas, arrays or resources",
      "Branch around the call, or choose an index or an enum"),
  ARRAY_SIZE(
      "A new array whose length is no positive constant, or that does not fit its slot",
      "Use a constant length"),
  NOT_CONSTANT(
      "A built-in's argument that must be a constant and is not",
      "Pass a literal or a static final"),
  ALWAYS_FAILS(
      "A constant index out of range, a constant zero divisor, a cast or a format that must fail",
      "Mend the constant"),
  UNSIGNED(
      "Warning: an unsigned value reaches a signed division, comparison or conversion",
      "Use `Integer.divideUnsigned`, `compareUnsigned` or `toUnsignedLong`"),
  LOST_RESULT("Warning: a vector or matrix operation whose result is dropped", "Assign the result"),
  TOO_COMPLEX("Code past a limit on nesting, specialisation or size", "Split or simplify it");

  private final String summary;
  private final String fix;

  BodyTag(String summary, String fix) {
    this.summary = summary;
    this.fix = fix;
  }

  @Override
  public String summary() {
    return summary;
  }

  @Override
  public String fix() {
    return fix;
  }
}
