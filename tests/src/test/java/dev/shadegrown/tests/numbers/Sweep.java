package dev.shadegrown.tests.numbers;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds each function's worst difference from the JVM, over its whole domain. As a program it takes
 * the number of operands and any of {@code float}, {@code native} and {@code portable}.
 */
public final class Sweep {
  /** The worst error, in ulps for a double and relative for a float, and where it was. */
  private record Worst(double error, String where) {}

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
    boolean passed = true;
    for (String form : List.of(arguments).subList(1, arguments.length)) {
      List<Swept> all =
          form.equals("float")
              ? Swept.FLOATS
              : Stream.concat(Swept.EXACT_DOUBLES.stream(), Swept.DOUBLE_FUNCTIONS.stream())
                  .toList();
      try (Gpu gpu = Gpu.open(form.equals("portable") ? Forms.PORTABLE : GpuOptions.DEFAULT)) {
        System.out.println(form + " on " + gpu.adapter());
        passed &= sweep.failures(all, gpu::run, System.out::println).isEmpty();
      }
    }
    System.exit(passed ? 0 : 1);
  }

  /**
   * Runs each expression on a device, shows its worst error, and returns those past their bounds.
   */
  List<String> failures(List<Swept> all, ObjIntConsumer<Object> device, Consumer<String> show) {
    Compiled compiled =
        Javac.compile(
                IntStream.range(0, all.size())
                    .mapToObj(i -> all.get(i).source("S" + i))
                    .toArray(String[]::new))
            .succeeded();
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Swept swept = all.get(i);
      Worst worst =
          swept.type() == double.class
              ? ofDoubles(compiled, "S" + i, swept.expression(), device)
              : ofFloats(compiled, "S" + i, device);
      String line =
          String.format(Locale.ROOT, "%-8.2g %s %s", worst.error, swept.expression(), worst.where);
      show.accept(worst.error > swept.bound() ? "FAILED " + line : line);
      if (worst.error > swept.bound()) {
        failures.add(line);
      }
    }
    return failures;
  }

  private Worst ofDoubles(
      Compiled compiled, String shader, String expression, ObjIntConsumer<Object> device) {
    double[] actual = new double[a.length];
    double[] expected = new double[a.length];
    device.accept(compiled.create(shader, a, b, c, actual), a.length);
    Cpu.run(compiled.create(shader, a, b, c, expected), a.length);
    // Each of the JVM's two powers has a fault, near a base of 1 or at a negative zero.
    boolean power = expression.contains("pow");
    return worst(
        i ->
            Math.min(
                ulps(actual[i], expected[i]),
                ulps(actual[i], power ? StrictMath.pow(a[i], b[i]) : expected[i])),
        i -> describe(a[i], b[i], actual[i], expected[i]));
  }

  private Worst ofFloats(Compiled compiled, String shader, ObjIntConsumer<Object> device) {
    float[] x = floats(a);
    float[] y = floats(b);
    float[] actual = new float[x.length];
    float[] expected = new float[x.length];
    device.accept(compiled.create(shader, x, y, x, actual), x.length);
    Cpu.run(compiled.create(shader, x, y, x, expected), x.length);
    return worst(
        i -> relative(actual[i], expected[i]), i -> describe(x[i], y[i], actual[i], expected[i]));
  }

  private Worst worst(IntToDoubleFunction error, IntFunction<String> place) {
    int at = 0;
    for (int i = 1; i < a.length; i++) {
      at = error.applyAsDouble(i) > error.applyAsDouble(at) ? i : at;
    }
    return new Worst(error.applyAsDouble(at), error.applyAsDouble(at) == 0 ? "" : place.apply(at));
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
  static double ulps(double actual, double expected) {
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
