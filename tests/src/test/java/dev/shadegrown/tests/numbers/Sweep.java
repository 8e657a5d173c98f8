package dev.shadegrown.tests.numbers;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Finds each function's worst difference from the JVM, over its whole domain. As a program it takes
 * the number of operands and any of {@code float}, {@code native} and {@code portable}.
 */
public final class Sweep {
  /** The worst error, in ulps for a double and relative for a float, and where it was. */
  record Worst(double error, String where) {
    Worst or(double other, Supplier<String> there) {
      return other > error ? new Worst(other, there.get()) : this;
    }
  }

  private final double[] a;
  private final double[] b;
  private final double[] c;

  Sweep(int count) {
    Operands operands = new Operands(Long.getLong("shadegrown.fuzz.seed", 1));
    a = new double[count];
    b = new double[count];
    c = new double[count];
    for (int i = 0; i < count; i++) {
      a[i] = operands.next();
      b[i] = operands.beside(a[i]);
      c[i] = operands.addend(a[i], b[i]);
    }
  }

  public static void main(String[] arguments) {
    Sweep sweep = new Sweep(Integer.parseInt(arguments[0]));
    for (String form : List.of(arguments).subList(1, arguments.length)) {
      try (Gpu gpu = Gpu.open(form.equals("portable") ? Forms.PORTABLE : GpuOptions.DEFAULT)) {
        System.out.println(form + " on " + gpu.adapter());
        if (form.equals("float")) {
          Stream.of(FloatFunction.values()).forEach(function -> print(function, sweep.of(function, gpu::run)));
        } else {
          Stream.of(DoubleFunction.values()).forEach(function -> print(function, sweep.of(function, gpu::run)));
        }
      }
    }
  }

  private static void print(Enum<?> function, Worst worst) {
    System.out.printf(Locale.ROOT, "  %-15s %.2g %s%n", function, worst.error, worst.where);
  }

  Worst of(DoubleFunction function, ObjIntConsumer<Object> device) {
    double[] out = new double[a.length];
    device.accept(new DoubleFunction.Apply(function, a, b, c, out), a.length);
    Worst worst = new Worst(0, "");
    for (int i = 0; i < a.length; i++) {
      int at = i;
      double expected = function.apply(a[i], b[i], c[i]);
      worst = worst.or(ulps(out[i], expected), () -> describe(a[at], b[at], out[at], expected));
    }
    return worst;
  }

  Worst of(FloatFunction function, ObjIntConsumer<Object> device) {
    float[] x = floats(a);
    float[] y = floats(b);
    float[] out = new float[x.length];
    device.accept(new FloatFunction.Apply(function, x, y, out), x.length);
    Worst worst = new Worst(0, "");
    for (int i = 0; i < x.length; i++) {
      int at = i;
      float expected = function.apply(x[i], y[i]);
      worst = worst.or(relative(out[i], expected), () -> describe(x[at], y[at], out[at], expected));
    }
    return worst;
  }

  /** GPUs take a subnormal float for zero, so none is given. */
  private static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < floats.length; i++) {
      float value = (float) values[i];
      floats[i] = Math.abs(value) < Float.MIN_NORMAL ? value * 0 : value;
    }
    return floats;
  }

  /** The doubles between two, or infinity if only one is NaN or their signs differ. */
  private static double ulps(double actual, double expected) {
    long x = Double.doubleToLongBits(actual);
    long y = Double.doubleToLongBits(expected);
    boolean comparable = (x ^ y) >= 0 && Double.isNaN(actual) == Double.isNaN(expected);
    return comparable ? (double) Math.abs(x - y) : Double.POSITIVE_INFINITY;
  }

  /** Infinity counts as the next number after the largest, and a subnormal result may be zero. */
  private static double relative(float actual, float expected) {
    if (Float.isNaN(actual) || Float.isNaN(expected)) {
      return Float.isNaN(actual) == Float.isNaN(expected) ? 0 : Double.POSITIVE_INFINITY;
    }
    double x = Math.clamp(actual, -0x1p128, 0x1p128);
    double y = Math.clamp(expected, -0x1p128, 0x1p128);
    boolean flushed = x == 0 && Math.abs(y) < 1.0001 * Float.MIN_NORMAL;
    return flushed ? 0 : Math.abs(x - y) / Math.max(Math.abs(y), Float.MIN_NORMAL);
  }

  private static String describe(Object a, Object b, Object actual, Object expected) {
    return "at %s, %s: %s for %s".formatted(a, b, actual, expected);
  }
}
