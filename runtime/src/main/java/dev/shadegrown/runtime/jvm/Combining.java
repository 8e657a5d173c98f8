package dev.shadegrown.runtime.jvm;

import dev.shadegrown.internal.SharedBinding.Combiner;
import dev.shadegrown.runtime.wgpu.Calls;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;

/** The arithmetic of partial results: each combiner and its identity, for each type of slot. */
final class Combining {
  /** Takes a vector apart into an array, and makes one of an array. */
  private record Vector(MethodHandle toArray, MethodHandle of) {}

  private static final ClassValue<Vector> VECTORS =
      new ClassValue<>() {
        @Override
        protected Vector computeValue(Class<?> type) {
          try {
            MethodHandle toArray =
                MethodHandles.publicLookup().unreflect(type.getMethod("toArray"));
            MethodHandle of =
                MethodHandles.publicLookup()
                    .unreflectConstructor(type.getConstructors()[0])
                    .asSpreader(toArray.type().returnType(), type.getRecordComponents().length);
            MethodType generic = MethodType.genericMethodType(1);
            return new Vector(toArray.asType(generic), of.asType(generic));
          } catch (ReflectiveOperationException e) {
            throw new LinkageError(type + " is no vector", e);
          }
        }
      };

  private Combining() {}

  /** The identity of a number's or a vector's type. */
  static Object identity(Combiner combiner, Object like) {
    Object parts = parts(like);
    reset(combiner, parts, 0, 1, Array.getLength(parts));
    return whole(like, parts);
  }

  /** Combines two numbers or vectors. */
  static Object combine(Combiner combiner, Object total, Object partial) {
    Object parts = parts(total);
    merge(combiner, parts, parts(partial), 0, 1, Array.getLength(parts));
    return whole(total, parts);
  }

  /** Sets some elements of an array of primitives to the identity. */
  static void reset(Combiner combiner, Object array, int first, int stride, int count) {
    for (int i = 0, at = first; i < count; i++, at += stride) {
      if (array instanceof int[] ints) {
        ints[at] = (int) integerIdentity(combiner, Integer.MIN_VALUE);
      } else if (array instanceof long[] longs) {
        longs[at] = integerIdentity(combiner, Long.MIN_VALUE);
      } else if (array instanceof float[] floats) {
        floats[at] = (float) realIdentity(combiner);
      } else if (array instanceof double[] doubles) {
        doubles[at] = realIdentity(combiner);
      } else if (array instanceof byte[] bytes) {
        bytes[at] = (byte) integerIdentity(combiner, Byte.MIN_VALUE);
      } else if (array instanceof short[] shorts) {
        shorts[at] = (short) integerIdentity(combiner, Short.MIN_VALUE);
      } else if (array instanceof char[] chars) {
        chars[at] = (char) integerIdentity(combiner, Character.MIN_VALUE);
      } else {
        ((boolean[]) array)[at] = combiner == Combiner.AND;
      }
    }
  }

  /** Combines some elements of one array of primitives into those of another. */
  static void merge(
      Combiner combiner, Object total, Object partial, int first, int stride, int count) {
    for (int i = 0, at = first; i < count; i++, at += stride) {
      if (total instanceof int[] ints) {
        ints[at] = (int) integers(combiner, ints[at], ((int[]) partial)[at]);
      } else if (total instanceof long[] longs) {
        longs[at] = integers(combiner, longs[at], ((long[]) partial)[at]);
      } else if (total instanceof float[] floats) {
        floats[at] = (float) reals(combiner, floats[at], ((float[]) partial)[at]);
      } else if (total instanceof double[] doubles) {
        doubles[at] = reals(combiner, doubles[at], ((double[]) partial)[at]);
      } else if (total instanceof byte[] bytes) {
        bytes[at] = (byte) integers(combiner, bytes[at], ((byte[]) partial)[at]);
      } else if (total instanceof short[] shorts) {
        shorts[at] = (short) integers(combiner, shorts[at], ((short[]) partial)[at]);
      } else if (total instanceof char[] chars) {
        chars[at] = (char) integers(combiner, chars[at], ((char[]) partial)[at]);
      } else {
        boolean[] flags = (boolean[]) total;
        flags[at] = integers(combiner, flags[at] ? 1 : 0, ((boolean[]) partial)[at] ? 1 : 0) != 0;
      }
    }
  }

  private static long integerIdentity(Combiner combiner, long least) {
    return switch (combiner) {
      case ADD, OR, XOR, UNSIGNED_MAX -> 0;
      case AND, UNSIGNED_MIN -> -1;
      case MIN -> ~least;
      case MAX -> least;
    };
  }

  private static double realIdentity(Combiner combiner) {
    return switch (combiner) {
      case MIN -> Double.POSITIVE_INFINITY;
      case MAX -> Double.NEGATIVE_INFINITY;
      // Adding +0 would change a slot that holds -0.
      default -> -0.0;
    };
  }

  /** Widening an int keeps both its signed and its unsigned order. */
  private static long integers(Combiner combiner, long a, long b) {
    return switch (combiner) {
      case ADD -> a + b;
      case AND -> a & b;
      case OR -> a | b;
      case XOR -> a ^ b;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case UNSIGNED_MIN -> Long.compareUnsigned(a, b) < 0 ? a : b;
      case UNSIGNED_MAX -> Long.compareUnsigned(a, b) > 0 ? a : b;
    };
  }

  private static double reals(Combiner combiner, double a, double b) {
    return switch (combiner) {
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      default -> a + b;
    };
  }

  private static Object parts(Object value) {
    if (value instanceof Record) {
      return call(VECTORS.get(value.getClass()).toArray, value);
    }
    Object one =
        Array.newInstance(MethodType.methodType(value.getClass()).unwrap().returnType(), 1);
    Array.set(one, 0, value);
    return one;
  }

  private static Object whole(Object like, Object parts) {
    return like instanceof Record
        ? call(VECTORS.get(like.getClass()).of, parts)
        : Array.get(parts, 0);
  }

  private static Object call(MethodHandle function, Object argument) {
    try {
      return (Object) function.invokeExact(argument);
    } catch (Throwable failure) {
      throw Calls.unchecked(failure);
    }
  }
}
