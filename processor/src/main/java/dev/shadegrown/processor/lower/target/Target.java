package dev.shadegrown.processor.lower.target;

import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;

/** A shading language. */
public enum Target {
  WGSL,
  GLSL;

  /** How this language spells a built-in. */
  public Template template(Builtin builtin) {
    return Template.of(this == WGSL ? builtin.wgsl() : builtin.glsl());
  }

  /** The user's own code for this language. */
  public String code(Function.RawCode raw) {
    return this == WGSL ? raw.wgsl() : raw.glsl();
  }

  /** How often the printed form of {@code expr} holds one of its operands. */
  public int uses(Expr expr, int operand) {
    return expr instanceof Expr.Apply apply ? template(apply.builtin()).uses(operand) : 1;
  }
}
