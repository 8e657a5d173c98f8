package dev.shadegrown.reflect;

import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A {@code Vec2}, {@code Vec3} or {@code Vec4}. */
final class FloatVectorCodec<T> extends ValueCodec<T> {
  private final int components;

  /** A {@code size} past the components is a wider format's, whose spare channels are zeros. */
  FloatVectorCodec(Class<T> type, int components, Channel channel, int size, int stride) {
    super(type, channel, size, stride);
    this.components = components;
  }

  @Override
  protected void put(ByteBuffer buffer, int offset, T value) {
    int step = channel.size;
    if (value instanceof Vec4 v) {
      putTwo(buffer, offset, v.x(), v.y());
      putTwo(buffer, offset + 2 * step, v.z(), v.w());
    } else if (value instanceof Vec3 v) {
      putTwo(buffer, offset, v.x(), v.y());
      channel.putFloat(buffer, offset + 2 * step, v.z());
    } else {
      putTwo(buffer, offset, ((Vec2) value).x(), ((Vec2) value).y());
    }
  }

  private void putTwo(ByteBuffer buffer, int offset, float first, float second) {
    channel.putFloat(buffer, offset, first);
    channel.putFloat(buffer, offset + channel.size, second);
  }

  @Override
  protected T get(ByteBuffer buffer, int offset, @Nullable T into) {
    float x = channel.getFloat(buffer, offset);
    float y = channel.getFloat(buffer, offset + channel.size);
    if (components == 2) {
      return type().cast(new Vec2(x, y));
    }
    float z = channel.getFloat(buffer, offset + 2 * channel.size);
    return type()
        .cast(
            components == 3
                ? new Vec3(x, y, z)
                : new Vec4(x, y, z, channel.getFloat(buffer, offset + 3 * channel.size)));
  }

  @Override
  @SuppressWarnings("unchecked") // it came from a T[]
  protected void putAll(ByteBuffer buffer, int offset, int step, T[] values, int from, int to) {
    for (int i = from; i < to; i++, offset += step) {
      put(buffer, offset, (T) element(values, i));
    }
  }

  @Override
  protected void getAll(ByteBuffer buffer, int offset, int step, T[] values, int from, int to) {
    for (int i = from; i < to; i++, offset += step) {
      values[i] = get(buffer, offset, null);
    }
  }
}
