package dev.shadegrown.reflect;

import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The base of generated codecs, with the steps that they share. It has nothing for users to call,
 * and is in this package because the codecs in library jars name it.
 *
 * @param <T> the record or class
 */
public abstract class StructCodec<T> extends Codec<T> {

  private final String name;
  private final Packing packing;

  /** Describes a struct; {@code name} has its type arguments, which its class lacks. */
  protected StructCodec(
      Class<T> type, String name, Packing packing, int size, int stride, int tailStride) {
    super(type, size, stride, tailStride);
    this.name = name;
    this.packing = packing;
  }

  /** Writes a float. */
  protected static void putFloat(ByteBuffer buffer, int offset, float value) {
    Bytes.putFloat(buffer, offset, value);
  }

  /** Reads a float. */
  protected static float getFloat(ByteBuffer buffer, int offset) {
    return Bytes.getFloat(buffer, offset);
  }

  /** Writes a word. */
  protected static void putInt(ByteBuffer buffer, int offset, int value) {
    Bytes.putInt(buffer, offset, value);
  }

  /** Reads a word. */
  protected static int getInt(ByteBuffer buffer, int offset) {
    return Bytes.getInt(buffer, offset);
  }

  /** Writes two words. */
  protected static void putLong(ByteBuffer buffer, int offset, long value) {
    Bytes.putLong(buffer, offset, value);
  }

  /** Reads two words. */
  protected static long getLong(ByteBuffer buffer, int offset) {
    return Bytes.getLong(buffer, offset);
  }

  /** Writes a double. */
  protected static void putDouble(ByteBuffer buffer, int offset, double value) {
    Bytes.putDouble(buffer, offset, value);
  }

  /** Reads a double. */
  protected static double getDouble(ByteBuffer buffer, int offset) {
    return Bytes.getDouble(buffer, offset);
  }

  /** Writes a float in the form that its own codec has, without boxing it. */
  protected static void putNumber(Codec<Float> codec, ByteBuffer buffer, int offset, float value) {
    ((ValueCodec<?>) codec).channel.putFloat(buffer, offset, value);
  }

  /** Writes an int in the form that its own codec has, without boxing it. */
  protected static void putNumber(Codec<Integer> codec, ByteBuffer buffer, int offset, int value) {
    ((ValueCodec<?>) codec).channel.putInt(buffer, offset, value);
  }

  /** Writes the member that is called {@code what} in errors. */
  protected static void putVec2(ByteBuffer buffer, int offset, @Nullable Vec2 value, String what) {
    Vec2 v = required(value, what);
    putFloat(buffer, offset, v.x());
    putFloat(buffer, offset + 4, v.y());
  }

  /** Writes the member that is called {@code what} in errors. */
  protected static void putVec3(ByteBuffer buffer, int offset, @Nullable Vec3 value, String what) {
    Vec3 v = required(value, what);
    putFloat(buffer, offset, v.x());
    putFloat(buffer, offset + 4, v.y());
    putFloat(buffer, offset + 8, v.z());
  }

  /** Writes the member that is called {@code what} in errors. */
  protected static void putVec4(ByteBuffer buffer, int offset, @Nullable Vec4 value, String what) {
    Vec4 v = required(value, what);
    putFloat(buffer, offset, v.x());
    putFloat(buffer, offset + 4, v.y());
    putFloat(buffer, offset + 8, v.z());
    putFloat(buffer, offset + 12, v.w());
  }

  /** Reads two floats. */
  protected static Vec2 getVec2(ByteBuffer buffer, int offset) {
    return new Vec2(getFloat(buffer, offset), getFloat(buffer, offset + 4));
  }

  /** Reads three floats. */
  protected static Vec3 getVec3(ByteBuffer buffer, int offset) {
    return new Vec3(
        getFloat(buffer, offset), getFloat(buffer, offset + 4), getFloat(buffer, offset + 8));
  }

  /** Reads four floats. */
  protected static Vec4 getVec4(ByteBuffer buffer, int offset) {
    return new Vec4(
        getFloat(buffer, offset),
        getFloat(buffer, offset + 4),
        getFloat(buffer, offset + 8),
        getFloat(buffer, offset + 12));
  }

  /** Writes any other member by its own codec. */
  protected static <M> void putMember(
      Codec<M> codec, ByteBuffer buffer, int offset, @Nullable M value, String what) {
    try {
      codec.put(buffer, offset, required(value, what));
    } catch (IllegalArgumentException e) {
      throw within(what, e);
    }
  }

  /** Reads any other member by its own codec, in place if {@code into} allows. */
  protected static <M> M getMember(
      Codec<M> codec, ByteBuffer buffer, int offset, @Nullable M into, String what) {
    try {
      return codec.get(buffer, offset, into);
    } catch (IllegalArgumentException e) {
      throw within(what, e);
    }
  }

  /** Returns a member that must be present. */
  protected static <M> M required(@Nullable M value, String what) {
    if (value == null) {
      throw new NullPointerException(what + Bytes.IS_NULL);
    }
    return value;
  }

  /** Refuses an instance of a subclass, whose fields and methods the shader does not have. */
  protected final void requireExact(T value) {
    if (value.getClass() != type()) {
      throw new IllegalArgumentException(
          value.getClass().getName()
              + " extends "
              + name
              + ", and a buffer holds only the class that the shader names; pass a plain "
              + name);
    }
  }

  private static IllegalArgumentException within(String what, IllegalArgumentException e) {
    return new IllegalArgumentException(what + ": " + e.getMessage(), e);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof StructCodec<?> that
        && type() == that.type()
        && packing == that.packing
        && name.equals(that.name);
  }

  @Override
  public final int hashCode() {
    return type().hashCode() * 31 + packing.hashCode();
  }

  @Override
  public final String toString() {
    return name;
  }
}
