package dev.shadegrown.reflect;

import dev.shadegrown.VertexFormat;
import java.lang.invoke.MethodType;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/** Finds the codec of a class: a number, a vector, a matrix, an enum, a struct or an array. */
public final class Codecs {
  private static final String DSL = "dev.shadegrown";

  private Codecs() {}

  /** Returns a type's codec for storage buffers. */
  public static <T> Codec<T> of(Class<T> type) {
    return of(type, Packing.STORAGE);
  }

  /**
   * Returns a type's codec under a packing. A primitive's is that of its box.
   *
   * @throws IllegalArgumentException if no shader can hold the type, or none was compiled with it
   */
  public static <T> Codec<T> of(Class<T> type, Packing packing) {
    if (isArray(type)) {
      return array(type, packing);
    }
    if (Enum.class.isAssignableFrom(type)) {
      return new EnumCodec<>(declaringEnum(type), stride(4, packing));
    }
    Class<T> boxed = box(type);
    Channel channel = channel(boxed);
    if (channel != null) {
      return numbers(boxed, channel, packing);
    }
    String name = type.getSimpleName();
    if (type.getPackageName().equals(DSL) && type.isRecord() && name.startsWith("Mat")) {
      int rows = lastDigit(name);
      int column = packing == Packing.VERTEX ? 4 * rows : stride(rows == 2 ? 8 : 16, packing);
      return new MatrixCodec<>(type, name.charAt(3) - '0', rows, column);
    }
    return GeneratedCodecs.find(type, packing);
  }

  /** Returns whether a type is an array of structs whose vertex layout is not their storage one. */
  public static boolean isPacked(Class<?> type) {
    Class<?> element = type.getComponentType();
    return element != null
        && !element.isPrimitive()
        && !element.isArray()
        && !element.getPackageName().equals(DSL)
        && GeneratedCodecs.isPacked(element);
  }

  /** Like {@link #of(Class, Packing)}, for an array or an {@code AtomicIntegerArray}. */
  public static <A> ArrayCodec<A> array(Class<A> type, Packing packing) {
    if (!isArray(type)) {
      throw new IllegalArgumentException(type.getSimpleName() + " is no array; call Codecs.of");
    }
    Class<?> element = type.isArray() ? type.getComponentType() : int.class;
    if (isArray(element)) {
      throw new IllegalArgumentException(
          "a "
              + type.getSimpleName()
              + " does not tell the length of its rows; use a flat array,"
              + " or the codec Codecs.array("
              + element.getSimpleName()
              + ".class, packing).fixed(length).array()");
    }
    Codec<?> each = of(element, packing);
    if (!element.isPrimitive()) {
      return cast(each.array(stride(each.stride(), packing)));
    }
    Channel own = packing == Packing.STORAGE ? PrimitiveArrayCodec.ownChannel(type) : null;
    Channel channel = own != null ? own : ((ValueCodec<?>) each).channel;
    return new PrimitiveArrayCodec<>(type, channel, own != null ? own.size : each.stride());
  }

  /** Returns the codec of a {@code @Half} float or float vector. */
  public static <T> Codec<T> half(Class<T> type, Packing packing) {
    return numbers(requireChannel(box(type), true, "@Half"), Channel.F16, packing);
  }

  /** Returns the codec of a {@code @Half float[]}. */
  public static ArrayCodec<float[]> halves(Packing packing) {
    return new PrimitiveArrayCodec<>(float[].class, Channel.F16, stride(2, packing));
  }

  /** Returns the codec of a number or a vector in a vertex format. */
  public static <T> Codec<T> format(Class<T> type, VertexFormat format) {
    Channel channel = Channel.of(format);
    Class<T> boxed = requireChannel(box(type), channel.takesFloats(), format.spelling());
    if (components(boxed) > format.channels()) {
      throw new IllegalArgumentException(
          format.spelling() + " has too few channels for a " + type.getSimpleName());
    }
    return numbers(boxed, channel, format.bytes(), stride(format.bytes(), Packing.VERTEX));
  }

  /** Returns the codec of primitive arrays whose elements are each like {@code element}. */
  public static <A> ArrayCodec<A> primitives(Class<A> type, Codec<?> element, int stride) {
    if (!type.isArray()
        || !(element instanceof ScalarCodec<?> scalar)
        || box(type.getComponentType()) != scalar.type()
        || stride < scalar.size()) {
      throw new IllegalArgumentException(
          "a "
              + type.getSimpleName()
              + " cannot hold a "
              + element
              + " every "
              + stride
              + " bytes");
    }
    return new PrimitiveArrayCodec<>(type, scalar.channel, stride);
  }

  private static <T> Codec<T> numbers(Class<T> type, Channel channel, Packing packing) {
    int components = components(type);
    int whole = channel.size * (components == 3 ? 4 : components);
    boolean vertex = packing == Packing.VERTEX;
    int size = vertex && channel == Channel.F16 ? whole : channel.size * components;
    return numbers(type, channel, size, stride(vertex ? size : whole, packing));
  }

  private static <T> Codec<T> numbers(Class<T> type, Channel channel, int size, int stride) {
    int components = components(type);
    if (components == 1) {
      return new ScalarCodec<>(type, channel, size, stride);
    }
    return channel.takesFloats()
        ? new FloatVectorCodec<>(type, components, channel, size, stride)
        : new IntegerVectorCodec<>(type, components, channel, size, stride);
  }

  /** The channel of a box or a vector; null for all else. */
  private static @Nullable Channel channel(Class<?> type) {
    if (components(type) > 1) {
      return type.getSimpleName().startsWith("Vec") ? Channel.F32 : Channel.I32;
    }
    if (type == Double.class) {
      return Channel.F64;
    }
    if (type == Float.class || type == Long.class) {
      return type == Float.class ? Channel.F32 : Channel.I64;
    }
    boolean word =
        type == Integer.class
            || type == Boolean.class
            || type == Byte.class
            || type == Short.class
            || type == Character.class
            || type == AtomicInteger.class;
    return word ? Channel.I32 : null;
  }

  private static <T> Class<T> requireChannel(Class<T> type, boolean floats, String what) {
    if (channel(type) != (floats ? Channel.F32 : Channel.I32)) {
      throw new IllegalArgumentException(
          what
              + " is for "
              + (floats ? "floats" : "ints")
              + " and vectors of them, not "
              + type.getSimpleName());
    }
    return type;
  }

  private static int components(Class<?> type) {
    boolean vector =
        type.getPackageName().equals(DSL)
            && type.isRecord()
            && type.getSimpleName().contains("Vec");
    return vector ? lastDigit(type.getSimpleName()) : 1;
  }

  private static int lastDigit(String name) {
    return name.charAt(name.length() - 1) - '0';
  }

  private static int stride(int natural, Packing packing) {
    int unit = packing == Packing.UNIFORM ? 16 : packing == Packing.VERTEX ? 4 : 1;
    return (natural + unit - 1) / unit * unit;
  }

  private static boolean isArray(Class<?> type) {
    return type.isArray() || type == AtomicIntegerArray.class;
  }

  @SuppressWarnings("unchecked") // float.class is a Class<Float>
  private static <T> Class<T> box(Class<T> type) {
    return type.isPrimitive() ? (Class<T>) MethodType.methodType(type).wrap().returnType() : type;
  }

  @SuppressWarnings("unchecked") // a constant with a body is of a subclass
  private static <T> Class<T> declaringEnum(Class<T> type) {
    return type.isEnum() ? type : (Class<T>) type.getSuperclass();
  }

  @SuppressWarnings("unchecked") // it was made from the class's component type
  private static <A> ArrayCodec<A> cast(ArrayCodec<?> codec) {
    return (ArrayCodec<A>) codec;
  }
}
