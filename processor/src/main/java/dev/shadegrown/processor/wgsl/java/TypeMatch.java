package dev.shadegrown.processor.wgsl.java;

import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.wgsl.WgslType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares a Java type with a WGSL one, in all but their layouts. */
public final class TypeMatch {
  /**
   * The first difference.
   *
   * @param structs the innermost structs that differ; null if the types differ outside any
   * @param member the position of the member that differs, which one of them may lack; or -1
   */
  public record Difference(@Nullable Structs structs, int member, String problem) {
    /** Where the types differ outside any struct. */
    public static final Difference WHOLE = new Difference(null, -1, "");
  }

  /** Two structs that should match. */
  public record Structs(Type.Struct java, WgslType.Struct wgsl) {
    /** Where the WGSL struct has a member, or else where it is itself. */
    public int position(int member) {
      return member >= 0 && member < wgsl.members().size()
          ? wgsl.members().get(member).position()
          : wgsl.position();
    }
  }

  private final boolean inBuffer;
  private final Set<Structs> seen = new HashSet<>();

  private TypeMatch(boolean inBuffer) {
    this.inBuffer = inBuffer;
  }

  /** Compares the contents of buffers, where any 32-bit word can stand for an integer. */
  public static @Nullable Difference ofBytes(Type java, WgslType wgsl) {
    return new TypeMatch(true).compare(java, wgsl);
  }

  /** Compares values that code passes. */
  public static @Nullable Difference ofValues(Type java, WgslType wgsl) {
    return new TypeMatch(false).compare(java, wgsl);
  }

  /** The element of an array of one that stands for a single value; else the type itself. */
  public static Type unwrapped(Type java, WgslType wgsl) {
    return java instanceof Type.Array array
            && array.length() == 1
            && !(wgsl instanceof WgslType.Array)
        ? array.element()
        : java;
  }

  /** A Java type as a message shows it, with what its annotations add. */
  public static String describe(Type type) {
    if (type instanceof Type.Array array && !(array.element() instanceof Type.Atomic)) {
      String inner = describe(array.element());
      int at = inner.contains("[") ? inner.indexOf('[') : inner.length();
      String length = array.runtimeSized() ? "[]" : "[" + array.length() + "]";
      return inner.substring(0, at) + length + inner.substring(at);
    }
    String name = TypeNames.java(type);
    return type == Type.Scalar.UINT
        ? "@Unsigned " + name
        : type.scalar() == Type.Scalar.HALF ? "@Half " + name : name;
  }

  private @Nullable Difference compare(Type java, WgslType wgsl) {
    if (java instanceof Type.Array array && wgsl instanceof WgslType.Array other) {
      return Math.max(0, array.length()) == other.length()
          ? compare(array.element(), other.element())
          : Difference.WHOLE;
    }
    if (java instanceof Type.Struct struct && wgsl instanceof WgslType.Struct other) {
      return struct.isUnion() ? Difference.WHOLE : compare(new Structs(struct, other));
    }
    return fits(java, wgsl) ? null : Difference.WHOLE;
  }

  private boolean fits(Type java, WgslType wgsl) {
    if (wgsl instanceof WgslType.Opaque opaque) {
      return (java == Type.Handle.NON_FILTERING_SAMPLER ? Type.Handle.SAMPLER : java)
          .equals(opaque.java());
    }
    if (wgsl instanceof WgslType.Matrix matrix) {
      return java instanceof Type.Array columns
          ? inBuffer
              && columns.length() == matrix.columns()
              && fits(columns.element(), matrix.column())
          : matrix.scalar() == WgslType.Scalar.F32
              && java.equals(new Type.Matrix(matrix.columns(), matrix.column().count()));
    }
    Type wanted = JavaSpelling.numeric(wgsl);
    Type given = java instanceof Type.Atomic atomic && inBuffer ? atomic.element() : java;
    if (wanted == null || (!inBuffer && (wanted.wide() || wanted.scalar() == Type.Scalar.HALF))) {
      return false;
    }
    // Java has no unsigned int, so a plain one serves for both.
    boolean word = wanted == Type.Scalar.INT || wanted == Type.Scalar.UINT;
    return given.equals(wanted)
        || (word && (given == Type.Scalar.INT || given instanceof Type.Enumeration))
        || (word && inBuffer && given instanceof Type.Scalar && Exprs.word(given));
  }

  private @Nullable Difference compare(Structs both) {
    if (!seen.add(both)) {
      return null;
    }
    List<Type.Member> own = both.java.members();
    List<WgslType.Member> others = both.wgsl.members();
    for (int i = 0; i < Math.max(own.size(), others.size()); i++) {
      if (i >= own.size()
          || i >= others.size()
          || !JavaNames.match(own.get(i).name(), others.get(i).name())) {
        return new Difference(both, i, misplaced(both, i));
      }
      Difference inner = compare(own.get(i).type(), others.get(i).type());
      if (inner != null) {
        return inner.structs != null
            ? inner
            : new Difference(
                both,
                i,
                both.java.name()
                    + "."
                    + own.get(i).name()
                    + " is "
                    + describe(own.get(i).type())
                    + " in Java, and "
                    + others.get(i).type()
                    + " in WGSL");
      }
    }
    return null;
  }

  private static String misplaced(Structs both, int position) {
    List<Type.Member> own = both.java.members();
    List<WgslType.Member> others = both.wgsl.members();
    if (position < own.size()
        && (position >= others.size()
            || !Lists.any(
                others, other -> JavaNames.match(own.get(position).name(), other.name())))) {
      return "the WGSL struct " + both.wgsl.name() + " has no member " + own.get(position).name();
    }
    String wanted = others.get(position).name();
    return Lists.any(own, member -> JavaNames.match(member.name(), wanted))
        ? both.java.name() + " has " + wanted + " at another place than the WGSL struct has"
        : both.java.name() + " lacks the member " + wanted;
  }
}
