package dev.shadegrown.runtime.transfer;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Lays out an array of arrays of any lengths as all its innermost elements, one after another. The
 * bytes do not tell the lengths, so it reads only into an array that has them.
 */
public final class NestedCodec<T> extends Codec<T> {
  /** That of an innermost row. */
  public final ArrayCodec<Object> row;

  public final int depth;

  @SuppressWarnings("unchecked") // It is only given rows of its own type.
  private NestedCodec(Class<T> type, ArrayCodec<?> row, int depth) {
    super(type, 0, 0, row.elementStride());
    this.row = (ArrayCodec<Object>) row;
    this.depth = depth;
  }

  /** The codec of arrays of {@code depth} dimensions, with such rows innermost. */
  public static NestedCodec<?> of(ArrayCodec<?> row, int depth) {
    Class<?> type = row.type();
    for (int level = 1; level < depth; level++) {
      type = type.arrayType();
    }
    return new NestedCodec<>(type, row, depth);
  }

  /** The codec that has this shape's lengths in its type; null if some row is empty or differs. */
  public @Nullable ArrayCodec<?> withFixedRows(RowShape shape) {
    ArrayCodec<?> rows = row;
    for (int level = depth - 2; level >= 0; level--) {
      int length = shape.shortest(level);
      if (length == 0
          || length != shape.longest(level)
          || (long) length * rows.elementStride() > Integer.MAX_VALUE - 3) {
        return null;
      }
      rows = rows.fixed(length).array();
    }
    return rows;
  }

  @Override
  public int tailLength(T value) {
    RowShape shape = RowShape.of(value, depth);
    return shape.elementsBefore(shape.length());
  }

  @Override
  protected void put(ByteBuffer buffer, int offset, T value) {
    int at = offset;
    for (Object values : RowShape.itemsAt(value, depth - 2)) {
      row.write(buffer, at, values);
      at += (int) row.sizeOf(values);
    }
  }

  @Override
  protected T get(ByteBuffer buffer, int offset, @Nullable T into) {
    int at = offset;
    for (Object values : RowShape.itemsAt(requireNonNull(into, "rows to read into"), depth - 2)) {
      row.read(buffer, at, values);
      at += (int) row.sizeOf(values);
    }
    return into;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NestedCodec<?> that && depth == that.depth && row.equals(that.row);
  }

  @Override
  public int hashCode() {
    return row.hashCode() * 31 + depth;
  }
}
