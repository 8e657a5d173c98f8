package dev.shadegrown.reflect;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/** An array of primitives, or an {@code AtomicIntegerArray}. */
final class PrimitiveArrayCodec<A> extends ArrayCodec<A> {
  /** Below this, a loop is faster than making a view, and makes no garbage. */
  private static final int BULK = 1024;

  private final Channel channel;
  private final boolean plain;

  PrimitiveArrayCodec(Class<A> type, Channel channel, int stride) {
    super(type, stride, channel);
    this.channel = channel;
    plain = stride == channel.size && channel == ownChannel(type);
  }

  /** The channel that has the bits of the array's own elements. */
  static @Nullable Channel ownChannel(Class<?> type) {
    return switch (type.getName()) {
      case "[F" -> Channel.F32;
      case "[I" -> Channel.I32;
      case "[J" -> Channel.I64;
      case "[D" -> Channel.F64;
      case "[S" -> Channel.I16;
      case "[C" -> Channel.U16;
      case "[B" -> Channel.I8;
      default -> null;
    };
  }

  @Override
  public boolean isPlainCopy() {
    return plain;
  }

  @Override
  protected void putRange(ByteBuffer buffer, int offset, A values, int from, int to) {
    if (plain && to - from >= BULK) {
      copy(buffer, offset, values, from, to - from, true);
      return;
    }
    int step = elementStride();
    for (int i = from; i < to; i++, offset += step) {
      if (values instanceof float[] floats) {
        channel.putFloat(buffer, offset, floats[i]);
      } else if (values instanceof long[] longs) {
        Bytes.putLong(buffer, offset, longs[i]);
      } else if (values instanceof double[] doubles) {
        Bytes.putDouble(buffer, offset, doubles[i]);
      } else {
        channel.putInt(buffer, offset, word(values, i));
      }
    }
  }

  @Override
  protected void getRange(ByteBuffer buffer, int offset, A values, int from, int to) {
    if (plain && to - from >= BULK) {
      copy(buffer, offset, values, from, to - from, false);
      return;
    }
    int step = elementStride();
    for (int i = from; i < to; i++, offset += step) {
      if (values instanceof float[] floats) {
        floats[i] = channel.getFloat(buffer, offset);
      } else if (values instanceof long[] longs) {
        longs[i] = Bytes.getLong(buffer, offset);
      } else if (values instanceof double[] doubles) {
        doubles[i] = Bytes.getDouble(buffer, offset);
      } else {
        setWord(values, i, channel.getInt(buffer, offset));
      }
    }
  }

  private static int word(Object values, int i) {
    if (values instanceof int[] ints) {
      return ints[i];
    } else if (values instanceof AtomicIntegerArray atomics) {
      return atomics.getPlain(i);
    } else if (values instanceof boolean[] flags) {
      return flags[i] ? 1 : 0;
    } else if (values instanceof byte[] bytes) {
      return bytes[i];
    }
    return values instanceof short[] shorts ? shorts[i] : ((char[]) values)[i];
  }

  private static void setWord(Object values, int i, int word) {
    if (values instanceof int[] ints) {
      ints[i] = word;
    } else if (values instanceof AtomicIntegerArray atomics) {
      atomics.setRelease(i, word);
    } else if (values instanceof boolean[] flags) {
      flags[i] = word != 0;
    } else if (values instanceof byte[] bytes) {
      bytes[i] = (byte) word;
    } else if (values instanceof short[] shorts) {
      shorts[i] = (short) word;
    } else {
      ((char[]) values)[i] = (char) word;
    }
  }

  private void copy(
      ByteBuffer buffer, int offset, Object values, int from, int count, boolean write) {
    ByteBuffer view = buffer.slice(offset, count * channel.size).order(ByteOrder.LITTLE_ENDIAN);
    Object unused;
    if (values instanceof float[] array) {
      unused =
          write
              ? view.asFloatBuffer().put(array, from, count)
              : view.asFloatBuffer().get(array, from, count);
    } else if (values instanceof int[] array) {
      unused =
          write
              ? view.asIntBuffer().put(array, from, count)
              : view.asIntBuffer().get(array, from, count);
    } else if (values instanceof long[] array) {
      unused =
          write
              ? view.asLongBuffer().put(array, from, count)
              : view.asLongBuffer().get(array, from, count);
    } else if (values instanceof double[] array) {
      unused =
          write
              ? view.asDoubleBuffer().put(array, from, count)
              : view.asDoubleBuffer().get(array, from, count);
    } else if (values instanceof short[] array) {
      unused =
          write
              ? view.asShortBuffer().put(array, from, count)
              : view.asShortBuffer().get(array, from, count);
    } else if (values instanceof char[] array) {
      unused =
          write
              ? view.asCharBuffer().put(array, from, count)
              : view.asCharBuffer().get(array, from, count);
    } else {
      unused =
          write ? view.put((byte[]) values, from, count) : view.get((byte[]) values, from, count);
    }
  }
}
