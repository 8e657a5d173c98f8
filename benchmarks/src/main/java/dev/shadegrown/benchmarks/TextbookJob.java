package dev.shadegrown.benchmarks;

import dev.shadegrown.IVec2;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One textbook kernel with its sizes.
 *
 * @param item runs an item of a shader on the JVM
 * @param arguments the shader's components: numbers, and {@link Data} for arrays
 */
record TextbookJob(
    String title, Class<?> kernel, int width, int height, Item item, List<Object> arguments) {
  interface Item {
    void run(Object shader, int x, int y);
  }

  enum Kind {
    /** Random, from zero to the scale. */
    FLOATS,
    DOUBLES,
    INTS,
    /** Zeros, as the bits in an {@link AtomicIntegerArray}. */
    ATOMIC_FLOATS,
    /** Multiples of the scale, in order. */
    STEPS
  }

  /**
   * An array that the Python side makes too, from this description.
   *
   * @param columns of each row in an array of arrays of doubles; else 0
   */
  record Data(Kind kind, int length, int scale, int columns) {
    Data inRows(int each) {
      return new Data(kind, length, scale, each);
    }

    Object make(int position) {
      if (kind == Kind.ATOMIC_FLOATS) {
        return new AtomicIntegerArray(length);
      } else if (kind == Kind.DOUBLES) {
        return columns == 0
            ? doubles(0, length, position)
            : IntStream.range(0, length / columns)
                .parallel()
                .mapToObj(row -> doubles(row * columns, columns, position))
                .toArray(double[][]::new);
      } else if (kind != Kind.FLOATS) {
        return IntStream.range(0, length)
            .parallel()
            .map(i -> kind == Kind.STEPS ? i * scale : bits(i, position) % scale)
            .toArray();
      }
      float[] values = new float[length];
      IntStream.range(0, length)
          .parallel()
          .forEach(i -> values[i] = (float) bits(i, position) * (scale * 0x1p-24f));
      return values;
    }

    private double[] doubles(int from, int count, int position) {
      double[] values = new double[count];
      Arrays.setAll(values, i -> bits(from + i, position) * (scale * 0x1p-24));
      return values;
    }

    /** The numbers in such an array, in order. */
    IntToDoubleFunction elements(Object array) {
      return switch (array) {
        case int[] bits when kind == Kind.ATOMIC_FLOATS -> i -> Float.intBitsToFloat(bits[i]);
        case AtomicIntegerArray bits -> i -> Float.intBitsToFloat(bits.get(i));
        case int[] ints -> i -> ints[i];
        case double[] doubles -> i -> doubles[i];
        case double[][] rows -> i -> rows[i / columns][i % columns];
        default -> i -> ((float[]) array)[i];
      };
    }

    private static int bits(int i, int position) {
      int h = (i + (position << 28)) * 0x9e3779b1;
      h = (h ^ (h >>> 15)) * 0x85ebca6b;
      return (h ^ (h >>> 13)) >>> 8;
    }

    @Override
    public String toString() {
      return kind + ":" + length + ":" + scale;
    }
  }

  /** The kernel with its arrays on a GPU. */
  record Bound(Runnable dispatch, List<GpuBuffer<?>> buffers) implements AutoCloseable {
    Object result() {
      return buffers.getLast().read();
    }

    @Override
    public void close() {
      buffers.forEach(GpuBuffer::close);
    }
  }

  static <K> TextbookJob line(
      String title, Class<K> kernel, ObjIntConsumer<K> item, int count, Object... arguments) {
    Item each = (shader, x, _) -> item.accept(kernel.cast(shader), x);
    return new TextbookJob(title, kernel, count, 1, each, List.of(arguments));
  }

  static <K> TextbookJob plane(
      String title,
      Class<K> kernel,
      BiConsumer<K, IVec2> item,
      int width,
      int height,
      Object... arguments) {
    Item each = (shader, x, y) -> item.accept(kernel.cast(shader), new IVec2(x, y));
    return new TextbookJob(title, kernel, width, height, each, List.of(arguments));
  }

  /** Its line in {@code textbook.txt}. */
  String describe() {
    return arguments.stream()
        .map(it -> it instanceof Data ? it.toString() : it.getClass().getSimpleName() + ":" + it)
        .collect(
            Collectors.joining(" ", kernel.getSimpleName() + " " + width + " " + height + " ", ""));
  }

  Object[] values() {
    Object[] values = arguments.toArray();
    Arrays.setAll(values, i -> values[i] instanceof Data data ? data.make(i) : values[i]);
    return values;
  }

  Object shader(Object[] values) {
    try {
      return kernel.getDeclaredConstructors()[0].newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(title, e);
    }
  }

  Bound bind(Gpu gpu, Object[] values) {
    List<GpuBuffer<?>> buffers = new ArrayList<>();
    List<Object> given = new ArrayList<>(List.of(gpu));
    for (Object value : values) {
      if (!(value instanceof Number)) {
        buffers.add(
            value instanceof AtomicIntegerArray cells ? gpu.buffer(cells) : gpu.buffer(value));
      }
      given.add(value instanceof Number ? value : buffers.getLast());
    }
    try {
      Class<?> type = Class.forName(kernel.getName().replace('$', '_') + "Gpu");
      Object binder = method(type, "bind", given.size()).invoke(null, given.toArray());
      // That one counts workgroups.
      boolean blocked = kernel == TextbookKernels.BlockedProduct.class;
      Object[] counts =
          height == 1
              ? new Object[] {width}
              : new Object[] {width / (blocked ? 32 : 1), height / (blocked ? 8 : 1)};
      Method run = method(type, "run", counts.length);
      return new Bound(() -> call(run, binder, counts), buffers);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(title, e);
    }
  }

  private static Method method(Class<?> type, String name, int parameters) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(it -> it.getName().equals(name) && it.getParameterCount() == parameters)
        .filter(it -> name.equals("bind") || it.getParameterTypes()[0] == int.class)
        .findFirst()
        .orElseThrow();
  }

  private void call(Method method, Object binder, Object[] counts) {
    try {
      method.invoke(binder, counts);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(title, e);
    }
  }
}
