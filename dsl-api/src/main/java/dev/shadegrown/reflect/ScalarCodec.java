package dev.shadegrown.reflect;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One boxed number or boolean, or an {@code AtomicInteger}. */
final class ScalarCodec<T> extends ValueCodec<T> {
  ScalarCodec(Class<T> type, Channel channel, int size, int stride) {
    super(type, channel, size, stride);
  }

  @Override
  protected void put(ByteBuffer buffer, int offset, T value) {
    if (value instanceof Float number) {
      channel.putFloat(buffer, offset, number);
    } else if (value instanceof Long number) {
      Bytes.putLong(buffer, offset, number);
    } else if (value instanceof Double number) {
      Bytes.putDouble(buffer, offset, number);
    } else if (value instanceof Boolean flag) {
      channel.putInt(buffer, offset, flag ? 1 : 0);
    } else {
      channel.putInt(
          buffer,
          offset,
          value instanceof Character unit ? unit.charValue() : ((Number) value).intValue());
    }
  }

  @Override
  protected T get(ByteBuffer buffer, int offset, @Nullable T into) {
    if (type() == Float.class) {
      return type().cast(channel.getFloat(buffer, offset));
    }
    if (type() == Double.class) {
      return type().cast(Bytes.getDouble(buffer, offset));
    }
    if (type() == Long.class) {
      return type().cast(Bytes.getLong(buffer, offset));
    }
    int word = channel.getInt(buffer, offset);
    if (into instanceof AtomicInteger atomic) {
      atomic.set(word);
      return into;
    }
    return type().cast(box(word));
  }

  private Object box(int word) {
    if (type() == Integer.class) {
      return word;
    } else if (type() == Boolean.class) {
      return word != 0;
    } else if (type() == Byte.class) {
      return (byte) word;
    } else if (type() == Short.class) {
      return (short) word;
    } else if (type() == Character.class) {
      return (char) word;
    }
    return new AtomicInteger(word);
  }
}
