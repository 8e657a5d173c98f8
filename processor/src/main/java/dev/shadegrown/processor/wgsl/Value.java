package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.wgsl.WgslType.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of a constant expression. */
sealed interface Value {
  /** An integer or a bool in {@code whole}, or a float in {@code real}. */
  record Single(Scalar type, long whole, double real) implements Value {
    static Single of(boolean truth) {
      return new Single(Scalar.BOOL, truth ? 1 : 0, 0);
    }

    double asDouble() {
      return type.isFloat() ? real : (double) whole;
    }

    boolean isTrue() {
      return asDouble() != 0;
    }
  }

  record Vector(List<Single> components) implements Value {}

  /** The elements of an array, the columns of a matrix, or the members of a {@code struct}. */
  record Composite(List<Value> parts, WgslType.@Nullable Struct struct) implements Value {}

  /** A composite of zeros, whose parts are made when asked for, since it may be huge. */
  record Zeros(WgslType type) implements Value {}
}
