package dev.shadegrown.processor.ir;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Operation;
import java.util.List;
import java.util.Set;

/**
 * An operation that the targets spell themselves.
 *
 * @param name the Java method's name; empty for a template that a pass spelled
 * @param wgsl a template over {@code $0}, {@code $1}, and so on
 * @param glsl the same for GLSL, or empty where it has no form
 * @param constant the arguments that must stay constant expressions
 */
public record Builtin(
    String name,
    Operation operation,
    String wgsl,
    String glsl,
    Set<Trait> traits,
    List<Integer> constant) {
  /** An operation with no constant arguments. */
  public static Builtin of(String name, String wgsl, String glsl, Trait... traits) {
    return new Builtin(name, Operation.OTHER, wgsl, glsl, Set.of(traits), List.of());
  }

  /** The same built-in, known as this operation. */
  public Builtin as(Operation known) {
    return new Builtin(name, known, wgsl, glsl, traits, constant);
  }

  /** An operation that has no template, since the program's {@link Library} defines it. */
  public static Builtin fromLibrary(String name) {
    Operation known =
        switch (name) {
          case "min" -> Operation.MIN;
          case "max" -> Operation.MAX;
          default -> Operation.OTHER;
        };
    return of(name, "", "").as(known);
  }

  public boolean inLibrary() {
    return wgsl.isEmpty() && glsl.isEmpty() && operation != Operation.VARIANT_FLAG;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether its result depends on its operands alone, and it does nothing else. */
  public boolean pure() {
    return Lists.all(traits, Trait::targetOnly);
  }

  /** Whether a call must stay a statement of its own, in its place. */
  public boolean effects() {
    return has(Trait.EFFECT)
        || has(Trait.WRITES)
        || has(Trait.BARRIER)
        || has(Trait.DISCARD)
        || has(Trait.SUBGROUP);
  }
}
