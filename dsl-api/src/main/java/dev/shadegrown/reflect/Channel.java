package dev.shadegrown.reflect;

import dev.shadegrown.VertexFormat;
import dev.shadegrown.internal.Channels;
import java.nio.ByteBuffer;

/** How one number is stored. A float channel takes floats, and an integer channel ints. */
enum Channel {
  F32(4),
  F16(2),
  UNORM8(1),
  SNORM8(1),
  UNORM16(2),
  SNORM16(2),
  I32(4),
  I16(2),
  U16(2),
  I8(1),
  U8(1),
  I64(8),
  F64(8);

  final int size;

  Channel(int size) {
    this.size = size;
  }

  static Channel of(VertexFormat format) {
    int bytes = format.bytesPerChannel();
    return switch (format.channelType()) {
      case FLOAT -> bytes == 4 ? F32 : F16;
      case UNORM -> bytes == 2 ? UNORM16 : UNORM8;
      case SNORM -> bytes == 2 ? SNORM16 : SNORM8;
      case UINT -> bytes == 4 ? I32 : bytes == 2 ? U16 : U8;
      case SINT -> bytes == 4 ? I32 : bytes == 2 ? I16 : I8;
    };
  }

  boolean takesFloats() {
    return compareTo(I32) < 0;
  }

  void putFloat(ByteBuffer buffer, int offset, float value) {
    if (this == F32) {
      Bytes.putFloat(buffer, offset, value);
    } else {
      putBits(buffer, offset, narrow(value));
    }
  }

  float getFloat(ByteBuffer buffer, int offset) {
    return this == F32 ? Bytes.getFloat(buffer, offset) : widen(getInt(buffer, offset));
  }

  private int narrow(float value) {
    return switch (this) {
      case UNORM8, UNORM16 -> Channels.toUnorm(value, 8 * size);
      case SNORM8, SNORM16 -> Channels.toSnorm(value, 8 * size);
      default -> Channels.toFloat(value, 8 * size);
    };
  }

  private float widen(int bits) {
    return switch (this) {
      case UNORM8, UNORM16 -> Channels.fromUnorm(bits, 8 * size);
      case SNORM8, SNORM16 -> Channels.fromSnorm(bits, 8 * size);
      default -> Channels.fromFloat(bits, 8 * size);
    };
  }

  void putInt(ByteBuffer buffer, int offset, int value) {
    if (this != I32 && extend(value) != value) {
      throw new IllegalArgumentException(
          value
              + " does not fit in "
              + (signed() ? "a signed " : "an unsigned ")
              + 8 * size
              + "-bit integer; use a wider @Format");
    }
    putBits(buffer, offset, value);
  }

  int getInt(ByteBuffer buffer, int offset) {
    return size == 4
        ? Bytes.getInt(buffer, offset)
        : extend(size == 2 ? Bytes.getShort(buffer, offset) : buffer.get(offset));
  }

  private void putBits(ByteBuffer buffer, int offset, int bits) {
    if (size == 4) {
      Bytes.putInt(buffer, offset, bits);
    } else if (size == 2) {
      Bytes.putShort(buffer, offset, (short) bits);
    } else {
      buffer.put(offset, (byte) bits);
    }
  }

  private boolean signed() {
    return this == I16 || this == I8;
  }

  private int extend(int bits) {
    int spare = 32 - 8 * size;
    return signed() ? bits << spare >> spare : bits << spare >>> spare;
  }
}
