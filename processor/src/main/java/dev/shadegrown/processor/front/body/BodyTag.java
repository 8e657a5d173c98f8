package dev.shadegrown.processor.front.body;

import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Tag;

/** What method bodies can get wrong. */
public enum BodyTag implements Tag {
  @Explained(
      what = "Java that has no shader form, such as strings, `try` or `synchronized`",
      fix = "Move it to host code")
  UNSUPPORTED,
  @Explained(
      what = "Warning: nothing but a literal such as `0.5` makes a float computation double",
      fix = "Write the float spelling, such as `0.5f`")
  DOUBLE,
  @Explained(what = "`null`", fix = "Use a flag or a neutral value")
  NULL,
  @Explained(what = "`==` or `!=` on objects", fix = "Compare members, or indices")
  IDENTITY,
  @Explained(
      what = "A method or static whose source the compiler cannot read",
      fix = "Annotate its class with `@ShaderLibrary`, or use a built-in")
  NO_SOURCE,
  @Explained(
      what =
          "A recursive method whose stack is too large, or whose kind of result is not known at its"
              + " first recursive call",
      fix = "Lower its `@RecursionDepth`, or put its base case first")
  RECURSION,
  @Explained(
      what = "A static that is not final, is written, or that the compiler cannot evaluate",
      fix = "Give it a constant initialiser, or make it a component")
  STATIC,
  @Explained(
      what = "A write to a uniform, a read-only buffer, a static or a component",
      fix = "Write to a writable storage buffer or a local")
  READ_ONLY,
  @Explained(
      what = "A mutable object or array that would live in two places",
      fix = "Store a new object with the same fields, or make it a record")
  SECOND_HOME,
  @Explained(
      what = "A reference used after its slot was replaced",
      fix = "Read what is needed before replacing the slot")
  STALE_REFERENCE,
  @Explained(
      what = "A choice at run time between classes, lambdas, arrays or resources",
      fix = "Branch around the call, choose an index, or use a sealed interface of records")
  RUNTIME_CHOICE,
  @Explained(
      what =
          "A new array whose length is not known before the shader runs, or that does not fit its"
              + " slot",
      fix = "Use a positive constant or a `@Constant` component as its length")
  ARRAY_SIZE,
  @Explained(
      what = "A built-in's argument that must be a constant and is not",
      fix = "Pass a literal or a static final")
  NOT_CONSTANT,
  @Explained(
      what =
          "A constant index out of range, a constant zero divisor, a cast or a format that must"
              + " fail",
      fix = "Mend the constant")
  ALWAYS_FAILS,
  @Explained(
      what = "Warning: an unsigned value reaches a signed division, comparison or conversion",
      fix = "Use `Integer.divideUnsigned`, `compareUnsigned` or `toUnsignedLong`")
  UNSIGNED,
  @Explained(
      what = "Warning: a vector or matrix operation whose result is dropped",
      fix = "Assign the result")
  LOST_RESULT,
  @Explained(
      what = "Code past a limit on nesting, specialisation or size",
      fix = "Split or simplify it")
  TOO_COMPLEX;
}
