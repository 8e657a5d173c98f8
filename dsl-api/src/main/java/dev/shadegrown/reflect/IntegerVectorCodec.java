package dev.shadegrown.reflect;

import dev.shadegrown.BVec2;
import dev.shadegrown.BVec3;
import dev.shadegrown.BVec4;
import dev.shadegrown.IVec2;
import dev.shadegrown.IVec3;
import dev.shadegrown.IVec4;
import dev.shadegrown.UVec2;
import dev.shadegrown.UVec3;
import dev.shadegrown.UVec4;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An {@code IVec}, a {@code UVec} or a {@code BVec}. */
final class IntegerVectorCodec<T> extends ValueCodec<T> {
  private final int components;
  private final char family;

  IntegerVectorCodec(Class<T> type, int components, Channel channel, int size, int stride) {
    super(type, channel, size, stride);
    this.components = components;
    family = type.getSimpleName().charAt(0);
  }

  @Override
  protected void put(ByteBuffer buffer, int offset, T value) {
    if (value instanceof IVec2 v) {
      putWords(buffer, offset, v.x(), v.y(), 0, 0);
    } else if (value instanceof IVec3 v) {
      putWords(buffer, offset, v.x(), v.y(), v.z(), 0);
    } else if (value instanceof IVec4 v) {
      putWords(buffer, offset, v.x(), v.y(), v.z(), v.w());
    } else if (value instanceof UVec2 v) {
      putWords(buffer, offset, v.x(), v.y(), 0, 0);
    } else if (value instanceof UVec3 v) {
      putWords(buffer, offset, v.x(), v.y(), v.z(), 0);
    } else if (value instanceof UVec4 v) {
      putWords(buffer, offset, v.x(), v.y(), v.z(), v.w());
    } else if (value instanceof BVec2 v) {
      putFlags(buffer, offset, v.x(), v.y(), false, false);
    } else if (value instanceof BVec3 v) {
      putFlags(buffer, offset, v.x(), v.y(), v.z(), false);
    } else {
      BVec4 v = (BVec4) value;
      putFlags(buffer, offset, v.x(), v.y(), v.z(), v.w());
    }
  }

  private void putFlags(ByteBuffer buffer, int offset, boolean x, boolean y, boolean z, boolean w) {
    putWords(buffer, offset, x ? 1 : 0, y ? 1 : 0, z ? 1 : 0, w ? 1 : 0);
  }

  private void putWords(ByteBuffer buffer, int offset, int x, int y, int z, int w) {
    channel.putInt(buffer, offset, x);
    channel.putInt(buffer, offset + channel.size, y);
    if (components > 2) {
      channel.putInt(buffer, offset + 2 * channel.size, z);
    }
    if (components > 3) {
      channel.putInt(buffer, offset + 3 * channel.size, w);
    }
  }

  @Override
  protected T get(ByteBuffer buffer, int offset, @Nullable T into) {
    int x = channel.getInt(buffer, offset);
    int y = channel.getInt(buffer, offset + channel.size);
    int z = components > 2 ? channel.getInt(buffer, offset + 2 * channel.size) : 0;
    int w = components > 3 ? channel.getInt(buffer, offset + 3 * channel.size) : 0;
    Object value =
        switch (family) {
          case 'I' ->
              components == 2
                  ? new IVec2(x, y)
                  : components == 3 ? new IVec3(x, y, z) : new IVec4(x, y, z, w);
          case 'U' ->
              components == 2
                  ? new UVec2(x, y)
                  : components == 3 ? new UVec3(x, y, z) : new UVec4(x, y, z, w);
          default ->
              components == 2
                  ? new BVec2(x != 0, y != 0)
                  : components == 3
                      ? new BVec3(x != 0, y != 0, z != 0)
                      : new BVec4(x != 0, y != 0, z != 0, w != 0);
        };
    return type().cast(value);
  }
}
