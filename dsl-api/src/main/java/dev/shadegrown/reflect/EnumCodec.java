package dev.shadegrown.reflect;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An enum, as its ordinal. */
final class EnumCodec<T> extends ValueCodec<T> {
  private final T[] constants;

  EnumCodec(Class<T> type, int stride) {
    super(type, Channel.I32, 4, stride);
    constants = type.getEnumConstants();
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // Shaders know constants by ordinal.
  protected void put(ByteBuffer buffer, int offset, T value) {
    Bytes.putInt(buffer, offset, ((Enum<?>) value).ordinal());
  }

  @Override
  protected T get(ByteBuffer buffer, int offset, @Nullable T into) {
    int ordinal = Bytes.getInt(buffer, offset);
    if (ordinal < 0 || ordinal >= constants.length) {
      throw new IllegalArgumentException(
          "the bytes at offset "
              + offset
              + " hold "
              + ordinal
              + ", which is no ordinal of "
              + this
              + "; it has "
              + constants.length
              + " constants");
    }
    return constants[ordinal];
  }
}
