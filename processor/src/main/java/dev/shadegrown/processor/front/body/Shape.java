package dev.shadegrown.processor.front.body;

import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;

/** The compile-time part of a value. Positions index the leaves, its run-time part. */
sealed interface Shape {
  /** Data computed at run time. */
  record Leaf(int position, Type type) implements Shape {}

  /** Data that any function can name, or nothing. */
  record Fixed(Value value) implements Shape {}

  /** A variable that is named as it is. */
  record Named(Variable variable) implements Shape {}

  /**
   * A reference or a cell.
   *
   * @param root a {@link Named} variable, or a {@link Leaf} that stands for a whole local
   * @param steps a member's index, or the complement of the position of an array index
   */
  record Place(Shape root, List<Integer> steps, boolean cell) implements Shape {}

  /** A composite. */
  record Parts(Object identity, Map<Object, Shape> parts) implements Shape {}

  /** What a message calls a value of this shape. */
  default String describe() {
    if (this instanceof Place place) {
      return (place.steps().isEmpty() ? "" : "a part of ") + place.root().describe();
    } else if (this instanceof Named named) {
      return named.variable().name();
    } else if (this instanceof Parts parts) {
      return parts.identity() instanceof TypeElement type
          ? "a " + type.getSimpleName()
          : "a lambda";
    }
    return this instanceof Leaf leaf ? "a " + TypeNames.java(leaf.type()) : "no value";
  }
}
