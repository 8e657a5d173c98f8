package dev.shadegrown.reflect;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Little-endian access to a buffer of either order, and the wording that codecs share. */
final class Bytes {
  static final String IS_NULL = " is null, which a GPU cannot hold; give it a value";

  private Bytes() {}

  static IllegalArgumentException wrongLength(String what, int expected, int actual) {
    return new IllegalArgumentException(
        what + " has " + actual + " elements, but its layout has exactly " + expected);
  }

  private static boolean little(ByteBuffer buffer) {
    return buffer.order() == ByteOrder.LITTLE_ENDIAN;
  }

  static void putShort(ByteBuffer buffer, int offset, short value) {
    buffer.putShort(offset, little(buffer) ? value : Short.reverseBytes(value));
  }

  static short getShort(ByteBuffer buffer, int offset) {
    short value = buffer.getShort(offset);
    return little(buffer) ? value : Short.reverseBytes(value);
  }

  static void putInt(ByteBuffer buffer, int offset, int value) {
    buffer.putInt(offset, little(buffer) ? value : Integer.reverseBytes(value));
  }

  static int getInt(ByteBuffer buffer, int offset) {
    int value = buffer.getInt(offset);
    return little(buffer) ? value : Integer.reverseBytes(value);
  }

  static void putLong(ByteBuffer buffer, int offset, long value) {
    buffer.putLong(offset, little(buffer) ? value : Long.reverseBytes(value));
  }

  static long getLong(ByteBuffer buffer, int offset) {
    long value = buffer.getLong(offset);
    return little(buffer) ? value : Long.reverseBytes(value);
  }

  static void putDouble(ByteBuffer buffer, int offset, double value) {
    putLong(buffer, offset, Double.doubleToRawLongBits(value));
  }

  static double getDouble(ByteBuffer buffer, int offset) {
    return Double.longBitsToDouble(getLong(buffer, offset));
  }

  static void putFloat(ByteBuffer buffer, int offset, float value) {
    putInt(buffer, offset, Float.floatToRawIntBits(value));
  }

  static float getFloat(ByteBuffer buffer, int offset) {
    return Float.intBitsToFloat(getInt(buffer, offset));
  }
}
