package dev.shadegrown.processor.layout;

import dev.shadegrown.VertexFormat;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.reflect.Packing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The one place where byte layouts are computed. What cannot be laid out is reported, and gets a
 * stand-in, so that checking goes on.
 */
public final class Layouts {
  /** Leaves room to round any size up in an int. */
  private static final int MAX_SIZE = Integer.MAX_VALUE - 1024;

  /** Reflection writes each nested struct out in full, which could otherwise be exponential. */
  private static final int MAX_MEMBERS = 20_000;

  private record Key(Type type, Packing packing) {}

  private final Map<Key, Layout> known = new HashMap<>();
  private final Diagnostics diagnostics;

  /** Lays out types that are already checked, or whose faults do not matter. */
  public Layouts() {
    this(new Diagnostics());
  }

  /** Lays out types and reports their faults. */
  public Layouts(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** The layout of a type. */
  public Layout of(Type type, Packing packing) {
    return of(type, packing, Span.NONE);
  }

  /**
   * The layout of a type; a fault that belongs to none of its members is reported at {@code at}.
   */
  Layout of(Type type, Packing packing, Span at) {
    Key key = new Key(type, packing);
    Layout layout = known.get(key);
    if (layout == null) {
      layout = compute(type, packing, at);
      known.put(key, layout);
    }
    return layout;
  }

  /** The layout of a member or a vertex parameter, which may name its format. */
  Layout of(Type type, Packing packing, Hints hints, Span at) {
    VertexFormat format = hints.format();
    if (format == null || packing != Packing.VERTEX) {
      return of(type, packing, at);
    }
    int alignment = Math.min(4, format.bytes());
    return new Layout(type, packing, format.bytes(), alignment, 0, List.of(), List.of(), format);
  }

  private Layout compute(Type type, Packing packing, Span at) {
    if (type instanceof Type.Struct struct) {
      return struct(struct, packing, at);
    }
    if (type instanceof Type.Array array) {
      return array(array, packing, at);
    }
    if (type instanceof Type.Matrix matrix) {
      Layout column = of(matrix.column(), packing, at);
      int stride = column.arrayStride();
      return leaf(type, packing, stride * matrix.columns(), arrayAlignment(column), stride);
    }
    if (type instanceof Type.Atomic && packing != Packing.STORAGE) {
      diagnostics.error(
          InterfaceTag.ATOMIC_SPACE,
          at,
          "an atomic can only be in a storage buffer; mark the component that holds it @Storage");
    }
    int each = type.scalar() == Scalar.HALF ? 2 : type.wide() ? 8 : 4;
    int count = type instanceof Type.Vector vector ? vector.size() : 1;
    int whole = each * (count == 3 ? 4 : count);
    if (packing == Packing.VERTEX) {
      // No vertex format has three halves.
      return leaf(type, packing, each == 2 ? whole : each * count, Math.min(4, whole), 0);
    }
    return leaf(type, packing, each * count, whole, 0);
  }

  private static Layout leaf(Type type, Packing packing, int size, int alignment, int stride) {
    return new Layout(type, packing, size, alignment, stride, List.of(), List.of(), null);
  }

  private static int arrayAlignment(Layout element) {
    return element.packing() == Packing.UNIFORM ? 16 : element.alignment();
  }

  private Layout array(Type.Array array, Packing packing, Span at) {
    int narrow = packing == Packing.STORAGE ? narrowSize(array.element()) : 0;
    Layout element =
        narrow > 0
            ? leaf(array.element(), packing, narrow, narrow, 0)
            : of(array.element(), packing, at);
    if (element.tail() != null) {
      diagnostics.error(
          InterfaceTag.ARRAY_LENGTH,
          at,
          "only a component's own rows may have any length, and these elements hold an array with"
              + " none; give it a @Length, or make the array of arrays a component");
    } else if (array.runtimeSized() && packing != Packing.STORAGE) {
      diagnostics.error(
          InterfaceTag.ARRAY_LENGTH,
          at,
          "an array with no length can only be in a storage buffer; give it a @Length, or mark the"
              + " component that holds it @Storage");
    }
    int stride = Math.max(1, element.arrayStride());
    long size = array.runtimeSized() ? 0 : (long) stride * array.length();
    int alignment = narrow > 0 ? 4 : arrayAlignment(element);
    return new Layout(
        array,
        packing,
        bounded(Layout.roundUp(size, alignment), at),
        alignment,
        stride,
        List.of(element),
        List.of(),
        null);
  }

  private static int narrowSize(Type type) {
    return type == Scalar.BYTE ? 1 : type == Scalar.SHORT || type == Scalar.CHAR ? 2 : 0;
  }

  private Layout struct(Type.Struct struct, Packing packing, Span at) {
    List<Layout> parts = new ArrayList<>();
    List<Integer> offsets = new ArrayList<>();
    int alignment = packing == Packing.UNIFORM ? 16 : 1;
    long end = 0;
    for (Type.Member member : struct.members()) {
      Span here = known(member.span(), at);
      Layout part = of(member.type(), packing, member.hints(), here);
      boolean last = parts.size() == struct.members().size() - 1;
      if (part.tail() != null && !(last && member.type() instanceof Type.Array)) {
        diagnostics.error(
            InterfaceTag.ARRAY_LENGTH,
            here,
            "only the last member of a buffer's outermost struct may be an array with no length;"
                + " give "
                + (member.type() instanceof Type.Array ? "" : "the array in ")
                + member.name()
                + " a @Length, or move it there");
      }
      // Every case of a union follows the tag.
      long free = struct.isUnion() ? Math.min(end, Integer.BYTES) : end;
      int offset = bounded(offset(member, part, free, here), here);
      end = Math.max(end, (long) offset + size(member, part, here));
      alignment = Math.max(alignment, part.alignment());
      parts.add(part);
      offsets.add(offset);
    }
    if (Layout.nodes(parts) > MAX_MEMBERS) {
      diagnostics.error(
          InterfaceTag.LIMIT,
          known(struct.span(), at),
          struct.name()
              + " has more than "
              + MAX_MEMBERS
              + " members, counting those of nested structs; use arrays for what repeats");
      return of(
          new Type.Struct(struct.name(), List.of(new Type.Member("all", Scalar.INT))), packing, at);
    }
    boolean open = parts.get(parts.size() - 1).tail() != null;
    long size = open ? end : Layout.roundUp(end, alignment);
    Integer pinned = struct.members().get(0).hints().ownerSize();
    if (pinned != null) {
      long least = Math.max(size, Layout.roundUp(pinned, alignment));
      if (open || pinned != least) {
        diagnostics.error(
            InterfaceTag.PIN,
            known(struct.span(), at),
            open
                ? struct.name()
                    + " ends in an array with no length, so it has no fixed size; remove @Size"
                : struct.name()
                    + " takes "
                    + size
                    + " bytes"
                    + where(packing)
                    + ", and its size must be a multiple of "
                    + alignment
                    + "; write @Size("
                    + least
                    + ")");
      } else {
        size = pinned;
      }
    }
    return new Layout(struct, packing, bounded(size, at), alignment, 0, parts, offsets, null);
  }

  private long offset(Type.Member member, Layout part, long end, Span at) {
    long first = Layout.roundUp(end, part.alignment());
    Integer pinned = member.hints().offset();
    if (pinned == null) {
      return first;
    }
    if (pinned < end) {
      diagnostics.error(
          InterfaceTag.PIN,
          at,
          member.name()
              + " cannot start at "
              + pinned
              + ", since the members before it end at "
              + end
              + where(part.packing())
              + "; write @Offset("
              + first
              + ") or more, or declare the members in the order of their offsets");
      return first;
    }
    if (pinned % part.alignment() != 0) {
      diagnostics.error(
          InterfaceTag.PIN,
          at,
          member.name()
              + " must start at a multiple of "
              + part.alignment()
              + where(part.packing())
              + "; write @Offset("
              + Layout.roundUp(pinned, part.alignment())
              + "), or split it into scalars");
      return first;
    }
    return pinned;
  }

  private int size(Type.Member member, Layout part, Span at) {
    Integer pinned = member.hints().size();
    if (pinned == null) {
      return part.size();
    }
    if (part.tail() != null) {
      diagnostics.error(
          InterfaceTag.PIN,
          at,
          member.name()
              + " has no length, so it has no fixed size; remove @Size, or add a @Length");
      return part.size();
    }
    if (pinned < part.size()) {
      diagnostics.error(
          InterfaceTag.PIN,
          at,
          member.name()
              + " takes "
              + part.size()
              + " bytes"
              + where(part.packing())
              + ", which do not fit in "
              + pinned
              + "; write @Size("
              + part.size()
              + ") or more");
    }
    return Math.max(pinned, part.size());
  }

  private int bounded(long bytes, Span at) {
    if (bytes > MAX_SIZE) {
      diagnostics.error(
          InterfaceTag.LIMIT,
          at,
          "this takes "
              + bytes
              + " bytes, and a type of fixed size must stay under 2 GiB; use an array with no"
              + " @Length");
      return 16;
    }
    return (int) bytes;
  }

  /** A span, or another if the first has no source. */
  static Span known(Span span, Span otherwise) {
    return span.equals(Span.NONE) ? otherwise : span;
  }

  private static String where(Packing packing) {
    return " in a " + packing + " buffer";
  }
}
