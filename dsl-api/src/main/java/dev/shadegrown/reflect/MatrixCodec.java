package dev.shadegrown.reflect;

import dev.shadegrown.Mat2;
import dev.shadegrown.Mat2x3;
import dev.shadegrown.Mat2x4;
import dev.shadegrown.Mat3;
import dev.shadegrown.Mat3x2;
import dev.shadegrown.Mat3x4;
import dev.shadegrown.Mat4;
import dev.shadegrown.Mat4x2;
import dev.shadegrown.Mat4x3;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A matrix, column after column. */
final class MatrixCodec<T> extends ValueCodec<T> {
  private static final String COLUMN = "a matrix's column";

  private final int columns;
  private final int rows;
  private final int step;

  MatrixCodec(Class<T> type, int columns, int rows, int columnStride) {
    super(type, Channel.F32, columns * columnStride, columns * columnStride);
    this.columns = columns;
    this.rows = rows;
    step = columnStride;
  }

  @Override
  protected void put(ByteBuffer buffer, int offset, T value) {
    if (value instanceof Mat4 m) {
      StructCodec.putVec4(buffer, offset, m.c0(), COLUMN);
      StructCodec.putVec4(buffer, offset + 16, m.c1(), COLUMN);
      StructCodec.putVec4(buffer, offset + 32, m.c2(), COLUMN);
      StructCodec.putVec4(buffer, offset + 48, m.c3(), COLUMN);
    } else {
      putSmall(buffer, offset, value);
    }
  }

  private void putSmall(ByteBuffer buffer, int offset, T value) {
    if (value instanceof Mat3 m) {
      putColumns(buffer, offset, m.c0(), m.c1(), m.c2(), null);
    } else if (value instanceof Mat2 m) {
      putColumns(buffer, offset, m.c0(), m.c1(), null, null);
    } else if (value instanceof Mat2x3 m) {
      putColumns(buffer, offset, m.c0(), m.c1(), null, null);
    } else if (value instanceof Mat2x4 m) {
      putColumns(buffer, offset, m.c0(), m.c1(), null, null);
    } else if (value instanceof Mat3x2 m) {
      putColumns(buffer, offset, m.c0(), m.c1(), m.c2(), null);
    } else if (value instanceof Mat3x4 m) {
      putColumns(buffer, offset, m.c0(), m.c1(), m.c2(), null);
    } else if (value instanceof Mat4x2 m) {
      putColumns(buffer, offset, m.c0(), m.c1(), m.c2(), m.c3());
    } else {
      Mat4x3 m = (Mat4x3) value;
      putColumns(buffer, offset, m.c0(), m.c1(), m.c2(), m.c3());
    }
  }

  private void putColumns(
      ByteBuffer buffer,
      int offset,
      Object c0,
      Object c1,
      @Nullable Object c2,
      @Nullable Object c3) {
    for (int i = 0; i < columns; i++) {
      Object column = i == 0 ? c0 : i == 1 ? c1 : i == 2 ? c2 : c3;
      switch (rows) {
        case 2 -> StructCodec.putVec2(buffer, offset + i * step, (Vec2) column, COLUMN);
        case 3 -> StructCodec.putVec3(buffer, offset + i * step, (Vec3) column, COLUMN);
        default -> StructCodec.putVec4(buffer, offset + i * step, (Vec4) column, COLUMN);
      }
    }
  }

  @Override
  protected T get(ByteBuffer buffer, int offset, @Nullable T into) {
    return type()
        .cast(
            rows == 4
                ? fourRows(buffer, offset)
                : rows == 3 ? threeRows(buffer, offset) : twoRows(buffer, offset));
  }

  private Object twoRows(ByteBuffer buffer, int offset) {
    Vec2 c0 = StructCodec.getVec2(buffer, offset);
    Vec2 c1 = StructCodec.getVec2(buffer, offset + step);
    if (columns == 2) {
      return new Mat2(c0, c1);
    }
    Vec2 c2 = StructCodec.getVec2(buffer, offset + 2 * step);
    return columns == 3
        ? new Mat3x2(c0, c1, c2)
        : new Mat4x2(c0, c1, c2, StructCodec.getVec2(buffer, offset + 3 * step));
  }

  private Object threeRows(ByteBuffer buffer, int offset) {
    Vec3 c0 = StructCodec.getVec3(buffer, offset);
    Vec3 c1 = StructCodec.getVec3(buffer, offset + step);
    if (columns == 2) {
      return new Mat2x3(c0, c1);
    }
    Vec3 c2 = StructCodec.getVec3(buffer, offset + 2 * step);
    return columns == 3
        ? new Mat3(c0, c1, c2)
        : new Mat4x3(c0, c1, c2, StructCodec.getVec3(buffer, offset + 3 * step));
  }

  private Object fourRows(ByteBuffer buffer, int offset) {
    Vec4 c0 = StructCodec.getVec4(buffer, offset);
    Vec4 c1 = StructCodec.getVec4(buffer, offset + step);
    if (columns == 2) {
      return new Mat2x4(c0, c1);
    }
    Vec4 c2 = StructCodec.getVec4(buffer, offset + 2 * step);
    return columns == 3
        ? new Mat3x4(c0, c1, c2)
        : new Mat4(c0, c1, c2, StructCodec.getVec4(buffer, offset + 3 * step));
  }
}
