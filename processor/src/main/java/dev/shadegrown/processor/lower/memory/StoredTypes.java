package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Layouts;
import dev.shadegrown.processor.layout.TypeLayouts;
import dev.shadegrown.processor.names.Namer;
import dev.shadegrown.reflect.Packing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses stored types. WGSL places members by the storage rules in every address space, and never
 * later than GLSL does, so padding that makes WGSL reach an offset makes GLSL reach it too.
 */
final class StoredTypes {
  private record Key(Layout layout, boolean written, Set<List<Integer>> atomic) {}

  private final Layouts natural = new Layouts();
  private final Map<Key, StoredType> known = new HashMap<>();

  /**
   * The stored type of a whole buffer.
   *
   * @param written whether shaders may write it, so that shared words must be atomic
   * @param atomic the members on the way to each of its {@link AtomicSlots}
   */
  StoredType buffer(Layout layout, boolean written, Set<List<Integer>> atomic) {
    // Nothing follows a block, so it needs no padding at its end.
    return layout.type() instanceof Type.Struct struct
        ? struct(struct, layout, written, atomic, 0)
        : of(layout, written, atomic);
  }

  /** The block around a uniform that is no struct. */
  static Type.Struct wrap(String name, Type value) {
    return new Type.Struct(name, List.of(new Type.Member(BindingSlot.WRAPPED, value)));
  }

  private StoredType of(Layout layout, boolean written, Set<List<Integer>> atomic) {
    Key key = new Key(layout, written && layout.type().mutable(), atomic);
    StoredType storedType = known.get(key);
    if (storedType == null) {
      storedType = choose(layout, key.written(), atomic);
      known.put(key, storedType);
    }
    return storedType;
  }

  private StoredType choose(Layout layout, boolean written, Set<List<Integer>> atomic) {
    Type type = layout.type();
    if (type instanceof Type.Struct struct) {
      return struct(struct, layout, written, atomic, layout.tail() == null ? layout.size() : 0);
    }
    if (type instanceof Type.Array array) {
      if (layout.sharesWords()) {
        Type word = written ? new Type.Atomic(Scalar.INT) : Scalar.INT;
        int words = array.runtimeSized() ? Type.Array.RUNTIME : layout.size() / 4;
        return leaf(layout, new Type.Array(word, words));
      }
      StoredType element =
          atomic.contains(List.of()) && !(array.element() instanceof Type.Array)
              ? leaf(layout.element(), AtomicSlots.type(layout.stride()))
              : widen(of(layout.element(), written, atomic), layout);
      return new StoredType(
          layout, new Type.Array(element.type(), array.length()), List.of(element), List.of());
    }
    if (!atomic.isEmpty()) {
      return leaf(layout, AtomicSlots.type(layout.size()));
    }
    if (type instanceof Type.Matrix matrix && matrix.rows() == 2 && layout.stride() == 16) {
      return leaf(layout, new Type.Matrix(matrix.columns(), 4));
    }
    return leaf(layout, type.scalar() == Scalar.BOOL ? type.withScalar(Scalar.UINT) : type);
  }

  private static StoredType leaf(Layout layout, Type type) {
    return new StoredType(layout, type, List.of(), List.of());
  }

  /** Brings a small element of a uniform array up to 16 bytes, of which it is the first. */
  private StoredType widen(StoredType element, Layout array) {
    Type type = element.type();
    if (naturalOf(type).arrayStride() == array.stride()) {
      return element;
    }
    if (type.scalar() != Scalar.HALF && !type.wide()) {
      Scalar word =
          type.scalar() == Scalar.FLOAT || type.scalar() == Scalar.UINT
              ? type.scalar()
              : Scalar.INT;
      return leaf(element.layout(), new Type.Vector(word, 4));
    }
    List<Type.Member> members =
        new ArrayList<>(List.of(new Type.Member(BindingSlot.WRAPPED, type)));
    pad(members, Namer.members(), element.layout().size(), array.stride(), array);
    return leaf(element.layout(), new Type.Struct("Padded", members));
  }

  private StoredType struct(
      Type.Struct struct, Layout layout, boolean written, Set<List<Integer>> atomic, int size) {
    if (struct.isUnion()) {
      return leaf(layout, UnionAccess.storedType(layout));
    }
    List<String> names = TypeLayouts.memberNames(struct);
    Namer namer = Namer.members();
    names.forEach(namer::reserve);
    List<Type.Member> members = new ArrayList<>();
    List<StoredType> parts = new ArrayList<>();
    List<Integer> indices = new ArrayList<>();
    int end = 0;
    int alignment = 1;
    for (Type.Member member : struct.members()) {
      int i = parts.size();
      Set<List<Integer>> inner = new HashSet<>();
      for (List<Integer> path : atomic) {
        if (path.get(0) == i) {
          inner.add(path.subList(1, path.size()));
        }
      }
      StoredType part = of(layout.parts().get(i), written, inner);
      Layout placed = naturalOf(part.type());
      int offset = layout.offsets().get(i);
      if (Layout.roundUp(end, placed.alignment()) != offset) {
        pad(members, namer, end, offset, layout);
      }
      indices.add(members.size());
      members.add(
          new Type.Member(names.get(i), part.type(), Hints.NONE, member.doc(), member.span()));
      parts.add(part);
      end = offset + placed.size();
      alignment = Math.max(alignment, placed.alignment());
    }
    if (Layout.roundUp(end, alignment) < size) {
      pad(members, namer, end, size, layout);
    }
    boolean plain =
        members.size() == parts.size()
            && Lists.all(parts, StoredType::plain)
            && Lists.all(struct.members(), StoredTypes::unpinned);
    String suffix = layout.packing() == Packing.UNIFORM ? "Uniform" : "Storage";
    String name = struct.java() == null ? struct.name() : struct.name() + suffix;
    Type type =
        plain ? struct : new Type.Struct(name, null, false, members, struct.doc(), struct.span());
    return new StoredType(layout, type, parts, indices);
  }

  /** A stored type has no size pins, so that {@link #naturalOf} is what the targets compute. */
  private static boolean unpinned(Type.Member member) {
    return member.hints().size() == null && member.hints().ownerSize() == null;
  }

  /** Fills bytes exactly, with members that leave the struct's alignment as the layout has it. */
  private static void pad(List<Type.Member> members, Namer namer, int from, int to, Layout struct) {
    boolean uniform = struct.packing() == Packing.UNIFORM;
    boolean halves = struct.alignment() == 2;
    for (int at = from; at < to; ) {
      int left = to - at;
      Type type = Scalar.UINT;
      int bytes = 4;
      if (halves) {
        bytes = left;
        type = repeated(Scalar.HALF, left / 2);
      } else if (at % 4 != 0 || left < 4) {
        bytes = 2;
        type = Scalar.HALF;
      } else if (!uniform) {
        bytes = left / 4 * 4;
        type = repeated(Scalar.UINT, left / 4);
      } else if (at % 16 == 0 && left >= 16) {
        bytes = left / 16 * 16;
        type = repeated(new Type.Vector(Scalar.UINT, 4), left / 16);
      }
      members.add(new Type.Member(namer.claim("pad"), type));
      at += bytes;
    }
  }

  private static Type repeated(Type type, int times) {
    return times == 1 ? type : new Type.Array(type, times);
  }

  private Layout naturalOf(Type type) {
    return natural.of(type, Packing.STORAGE);
  }
}
