package dev.shadegrown.processor.wgsl;

import dev.shadegrown.Access;
import dev.shadegrown.processor.ir.Type;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A type, with the layout that WGSL gives it in every address space. It prints as WGSL. */
public sealed interface WgslType {
  /** Its bytes, without the elements of a runtime-sized array. */
  default int size() {
    return 0;
  }

  default int alignment() {
    return 1;
  }

  /** The distance between values of this type in an array. */
  default int stride() {
    return (int) roundUp(size(), alignment());
  }

  /** The runtime-sized array that this is or ends in. */
  default @Nullable Array tail() {
    return null;
  }

  default Traits traits() {
    return new Traits(0, false, false);
  }

  /** The type of the components of a number, a vector, a matrix or an atomic. */
  default @Nullable Scalar scalar() {
    return null;
  }

  /** Rounds up to a multiple. */
  static long roundUp(long value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
  }

  /**
   * What is true of a type with all that it holds.
   *
   * @param depth how many arrays and structs nest in it
   * @param atomic whether it holds an atomic
   * @param hostShareable whether it can be in a buffer
   */
  record Traits(int depth, boolean atomic, boolean hostShareable) {}

  /** Those of 64 bits are wgpu's own, and the abstract ones are those of literals. */
  enum Scalar implements WgslType {
    BOOL,
    ABSTRACT_INT,
    I32,
    U32,
    I64,
    U64,
    ABSTRACT_FLOAT,
    F16,
    F32,
    F64;

    @Override
    public int size() {
      return switch (this) {
        case F16 -> 2;
        case BOOL, I32, U32, F32 -> 4;
        default -> 8;
      };
    }

    @Override
    public int alignment() {
      return size();
    }

    @Override
    public Traits traits() {
      return new Traits(0, false, this != BOOL);
    }

    @Override
    public Scalar scalar() {
      return this;
    }

    public boolean isFloat() {
      return compareTo(ABSTRACT_FLOAT) >= 0;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Two to four scalars. */
  record Vector(Scalar scalar, int count) implements WgslType {
    @Override
    public int size() {
      return count * scalar.size();
    }

    @Override
    public int alignment() {
      return (count == 2 ? 2 : 4) * scalar.size();
    }

    @Override
    public Traits traits() {
      return scalar.traits();
    }

    @Override
    public String toString() {
      return "vec" + count + "<" + scalar + ">";
    }
  }

  /** Columns of floats. */
  record Matrix(Vector column, int columns) implements WgslType {
    @Override
    public int size() {
      return columns * column.stride();
    }

    @Override
    public int alignment() {
      return column.alignment();
    }

    @Override
    public Traits traits() {
      return column.traits();
    }

    @Override
    public Scalar scalar() {
      return column.scalar();
    }

    @Override
    public String toString() {
      return "mat" + columns + "x" + column.count() + "<" + column.scalar() + ">";
    }
  }

  /** An integer that only atomic functions reach. */
  record Atomic(Scalar scalar) implements WgslType {
    @Override
    public int size() {
      return scalar.size();
    }

    @Override
    public int alignment() {
      return scalar.size();
    }

    @Override
    public Traits traits() {
      return new Traits(0, true, true);
    }

    @Override
    public String toString() {
      return "atomic<" + scalar + ">";
    }
  }

  /**
   * An array.
   *
   * @param length 0 if its buffer sizes it; if overrides do, the length that their defaults give
   * @param overrideLength the code of a length that overrides give
   */
  record Array(WgslType element, int length, @Nullable String overrideLength) implements WgslType {
    @Override
    public int size() {
      return length * element.stride();
    }

    @Override
    public int alignment() {
      return element.alignment();
    }

    @Override
    public @Nullable Array tail() {
      return length == 0 ? this : null;
    }

    @Override
    public Traits traits() {
      Traits inner = element.traits();
      return new Traits(
          inner.depth + 1, inner.atomic, inner.hostShareable && overrideLength == null);
    }

    @Override
    public String toString() {
      String count = overrideLength != null ? overrideLength : String.valueOf(length);
      return "array<" + element + (length == 0 ? "" : ", " + count) + ">";
    }
  }

  /**
   * A member of a struct.
   *
   * @param size the bytes that it takes, which {@code @size} may raise above its type's
   */
  record Member(String name, WgslType type, int offset, int size, String doc, int position) {}

  /** A struct. It is equal to another of its name, since a module has only one. */
  record Struct(
      String name,
      List<Member> members,
      int size,
      int alignment,
      Traits traits,
      String doc,
      int position)
      implements WgslType {
    @Override
    public @Nullable Array tail() {
      return members.get(members.size() - 1).type.tail();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Struct that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** A pointer into an address space. */
  record Pointer(String space, WgslType target) implements WgslType {
    @Override
    public String toString() {
      return "ptr<" + space + ", " + target + ">";
    }
  }

  /**
   * A texture, a sampler or an untyped buffer.
   *
   * @param java null if Java has no type for it
   * @param access of a storage texture; else {@code INFERRED}
   */
  record Opaque(String spelling, @Nullable Type java, Access access) implements WgslType {
    @Override
    public String toString() {
      return spelling;
    }
  }
}
