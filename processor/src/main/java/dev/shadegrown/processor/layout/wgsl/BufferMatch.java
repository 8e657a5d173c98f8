package dev.shadegrown.processor.layout.wgsl;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Layouts;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslType;
import dev.shadegrown.processor.wgsl.java.TypeMatch;
import dev.shadegrown.processor.wgsl.java.TypeMatch.Difference;
import dev.shadegrown.processor.wgsl.java.TypeMatch.Structs;
import dev.shadegrown.reflect.Packing;
import org.jspecify.annotations.Nullable;

/** Checks that a component has the bytes that its buffer has in WGSL. */
final class BufferMatch {
  private BufferMatch() {}

  /**
   * The packing under which it has them; null after an error.
   *
   * <p>WGSL has one layout for all buffers, which is Java's storage layout. A uniform keeps Java's
   * uniform layout where that agrees, so that its buffers also serve shaders written in Java.
   */
  static @Nullable Packing packing(
      ShaderDecl.Binding java, WgslFile.Binding wgsl, Mismatches mismatches) {
    Type type = java.variable().type();
    Span at = java.variable().span();
    boolean shared = java.options().visibility() != null;
    Packing packing = shared && wgsl.uniform() ? Packing.UNIFORM : Packing.STORAGE;
    Difference difference = TypeMatch.ofBytes(TypeMatch.unwrapped(type, wgsl.type()), wgsl.type());
    if (difference == null) {
      Diagnostics faults = new Diagnostics();
      if (wgsl.uniform()
          && compare(new Layouts(faults).of(type, Packing.UNIFORM), wgsl.type(), false) == null
          && faults.errorCount() == 0) {
        return Packing.UNIFORM;
      }
      difference = compare(new Layouts().of(type, packing), wgsl.type(), false);
    }
    if (difference == null) {
      return packing;
    }
    String fix =
        packing == Packing.UNIFORM
            ? "a @BindGroup pads a uniform's structs, elements and columns to 16 bytes, so if WGSL"
                + " does not, bind it by itself; write "
            : "write ";
    Structs both = difference.structs();
    if (both == null) {
      mismatches.report(
          at,
          java.name()
              + " is "
              + TypeMatch.describe(type)
              + " in Java, and "
              + wgsl.type()
              + " in WGSL"
              + difference.problem()
              + "; "
              + fix
              + mismatches.component(wgsl, java.name()),
          wgsl.position());
    } else {
      mismatches.report(at, both, difference, new Layouts().of(both.java(), packing), fix);
    }
    return null;
  }

  /** Compares the layouts of types that match; {@code repeated} if they are an array's elements. */
  private static @Nullable Difference compare(Layout java, WgslType wgsl, boolean repeated) {
    if (java.type() instanceof Type.Struct own && wgsl instanceof WgslType.Struct other) {
      // A stand-in for a struct that is too large, which the interface refuses.
      return own.members().size() == other.members().size()
          ? compare(java, new Structs(own, other), repeated)
          : null;
    }
    WgslType element =
        wgsl instanceof WgslType.Array array
            ? array.element()
            : wgsl instanceof WgslType.Matrix matrix ? matrix.column() : null;
    if (!TypeMatch.unwrapped(java.type(), wgsl).equals(java.type())) {
      return compare(java.element(), wgsl, false);
    }
    if (element == null) {
      return null;
    }
    Difference inner = java.parts().isEmpty() ? null : compare(java.element(), element, true);
    if (inner != null || java.stride() == element.stride()) {
      return inner;
    }
    return new Difference(
        null,
        -1,
        ", and its parts are "
            + java.stride()
            + " bytes apart in Java and "
            + element.stride()
            + " in WGSL");
  }

  private static @Nullable Difference compare(Layout java, Structs both, boolean repeated) {
    WgslType.Struct wgsl = both.wgsl();
    for (int i = 0; i < wgsl.members().size(); i++) {
      WgslType.Member member = wgsl.members().get(i);
      String name = both.java().name() + "." + both.java().members().get(i).name();
      int offset = java.offsets().get(i);
      if (offset != member.offset()) {
        return new Difference(
            both,
            i,
            name + " is at offset " + offset + " in Java, and " + member.offset() + " in WGSL");
      }
      Difference inner = compare(java.parts().get(i), member.type(), false);
      if (inner != null) {
        return inner.structs() != null
            ? inner
            : new Difference(both, i, name + " is " + member.type() + inner.problem());
      }
    }
    long padded =
        java.packing() == Packing.UNIFORM && !repeated
            ? WgslType.roundUp(wgsl.size(), 16)
            : wgsl.size();
    return java.size() == padded
        ? null
        : new Difference(
            both,
            -1,
            both.java().name()
                + " takes "
                + java.size()
                + " bytes in Java, and "
                + wgsl.size()
                + " in WGSL");
  }
}
