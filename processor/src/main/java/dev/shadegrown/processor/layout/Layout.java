package dev.shadegrown.processor.layout;

import dev.shadegrown.VertexFormat;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.reflect.Packing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one type under one packing. Identity is the object: nested structs share their
 * layouts, so a structural comparison could be exponential.
 */
public final class Layout {
  private final Type type;
  private final Packing packing;
  private final int size;
  private final int alignment;
  private final int stride;
  private final List<Layout> parts;
  private final List<Integer> offsets;
  private final @Nullable VertexFormat format;
  private final long nodes;

  Layout(
      Type type,
      Packing packing,
      int size,
      int alignment,
      int stride,
      List<Layout> parts,
      List<Integer> offsets,
      @Nullable VertexFormat format) {
    this.type = type;
    this.packing = packing;
    this.size = size;
    this.alignment = alignment;
    this.stride = stride;
    this.parts = List.copyOf(parts);
    this.offsets = List.copyOf(offsets);
    this.format = format;
    nodes = nodes(parts);
  }

  /** The members that a layout with these parts has when every nested struct is written out. */
  static long nodes(List<Layout> parts) {
    long nodes = 0;
    for (Layout part : parts) {
      nodes += 1 + part.nodes;
    }
    return nodes;
  }

  /** Rounds up to a multiple. */
  public static long roundUp(long value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
  }

  /** The type as Java code sees it. */
  public Type type() {
    return type;
  }

  public Packing packing() {
    return packing;
  }

  /** The size without the elements of a runtime-sized array, which start there. */
  public int size() {
    return size;
  }

  public int alignment() {
    return alignment;
  }

  /** The distance between an array's elements or a matrix's columns. */
  public int stride() {
    return stride;
  }

  /** A struct's members, or an array's one element. */
  public List<Layout> parts() {
    return parts;
  }

  /** The offsets of a struct's members. */
  public List<Integer> offsets() {
    return offsets;
  }

  /** The format that a vertex attribute names. */
  public @Nullable VertexFormat format() {
    return format;
  }

  /** An array's element. */
  public Layout element() {
    return parts.get(0);
  }

  /** Whether this is an array whose bytes, shorts or chars share words. */
  public boolean sharesWords() {
    return type instanceof Type.Array array && Exprs.word(array.element()) && stride < 4;
  }

  /** The runtime-sized array that this is or ends in. */
  public @Nullable Layout tail() {
    if (type instanceof Type.Struct) {
      return parts.get(parts.size() - 1).tail();
    }
    return type instanceof Type.Array array && array.runtimeSized() ? this : null;
  }

  /** The distance between values of this layout in an array or a vertex buffer. */
  public int arrayStride() {
    int unit =
        switch (packing) {
          case STORAGE -> alignment;
          case UNIFORM -> 16;
          case VERTEX -> 4;
        };
    return (int) roundUp(size, unit);
  }

  /** Whether padding at the end of a binding can pass for elements of its runtime-sized array. */
  public boolean hidesLength() {
    Layout tail = tail();
    return tail != null && (tail.stride % 4 != 0 || minBindingSize() - size >= 2L * tail.stride);
  }

  /** The fewest bytes that a binding of this layout may have, in WebGPU and in GL. */
  public int minBindingSize() {
    Layout tail = tail();
    long bytes = (long) size + (tail == null ? 0 : tail.stride);
    if (packing == Packing.UNIFORM) {
      return (int) roundUp(bytes, 16);
    }
    return (int) roundUp(bytes, type instanceof Type.Struct ? Math.max(4, alignment) : 4);
  }
}
