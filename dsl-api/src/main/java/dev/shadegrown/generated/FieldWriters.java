package dev.shadegrown.generated;

import static java.lang.invoke.MethodType.methodType;

import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.StructCodec;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Joins the writes of a struct's fields into one method handle, which the JIT compiles as it would
 * plain code. Each handle takes a buffer, the struct's offset and the struct.
 */
final class FieldWriters {
  private static final MethodHandles.Lookup LOOKUP = ReflectiveCodec.LOOKUP;

  private FieldWriters() {}

  /** Writes one accessible field, which errors call {@code what}. */
  static MethodHandle of(Field field, int offset, Codec<?> codec, String what)
      throws ReflectiveOperationException {
    FieldWriters.class.getModule().addReads(field.getDeclaringClass().getModule());
    MethodHandle put = put(field.getType(), codec, what);
    MethodHandle getter =
        LOOKUP.unreflectGetter(field).asType(methodType(put.type().parameterType(2), Object.class));
    MethodHandle sum =
        LOOKUP.findStatic(Integer.class, "sum", methodType(int.class, int.class, int.class));
    return MethodHandles.filterArguments(
        put, 1, MethodHandles.insertArguments(sum, 1, offset), getter);
  }

  /** Runs writers in order. Halving keeps the handle shallow enough to inline. */
  static MethodHandle all(List<MethodHandle> writers) {
    int half = writers.size() / 2;
    return half == 0
        ? writers.get(0)
        : MethodHandles.foldArguments(
            all(writers.subList(half, writers.size())), all(writers.subList(0, half)));
  }

  private static MethodHandle put(Class<?> type, Codec<?> codec, String what)
      throws ReflectiveOperationException {
    if (type == long.class || type == double.class) {
      return LOOKUP.findStatic(
          StructCodec.class, type == long.class ? "putLong" : "putDouble", writing(type));
    }
    if (type.isPrimitive() && type != boolean.class) {
      MethodType number = writing(type == float.class ? float.class : int.class);
      return LOOKUP
          .findStatic(StructCodec.class, "putNumber", number.insertParameterTypes(0, Codec.class))
          .bindTo(codec);
    }
    MethodType member =
        writing(Object.class)
            .insertParameterTypes(0, Codec.class)
            .appendParameterTypes(String.class);
    return MethodHandles.insertArguments(
            LOOKUP.findStatic(StructCodec.class, "putMember", member), 4, what)
        .bindTo(codec);
  }

  private static MethodType writing(Class<?> value) {
    return methodType(void.class, ByteBuffer.class, int.class, value);
  }
}
