package dev.shadegrown.cli.check;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import java.lang.reflect.Array;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Compares a device's results with the JVM's, within what docs/numbers.md allows.
 *
 * @param floatError the relative error that a float may have
 * @param doubleUlps the error that a double may have
 */
record Comparison(double floatError, int doubleUlps) {
  static final Comparison EXACT = new Comparison(0, 0);

  /** Runs the items of one new program on the JVM, and those of another on the device. */
  void run(Gpu gpu, Supplier<Program> program, int width, int height) {
    Program expected = program.get();
    Program actual = program.get();
    Cpu.run(expected, width, height);
    gpu.run(actual, width, height);
    require(expected.out(), actual.out(), expected::describe);
  }

  void run(Gpu gpu, Supplier<Program> program, int count) {
    run(gpu, program, count, 1);
  }

  /** Throws unless two arrays agree, and names the first element that does not. */
  void require(Object expected, Object actual, IntFunction<String> describe) {
    int length = Array.getLength(expected);
    int first = -1;
    int wrong = 0;
    for (int i = 0; i < length; i++) {
      if (!agree(Array.get(expected, i), Array.get(actual, i)) && wrong++ == 0) {
        first = i;
      }
    }
    if (wrong > 0) {
      throw new WrongAnswer(
          describe.apply(first)
              + (" is " + Array.get(actual, first) + ", not " + Array.get(expected, first))
              + ("; " + wrong + " of " + length + " results are wrong"));
    }
  }

  private boolean agree(Object expected, Object actual) {
    if (expected.equals(actual)) {
      return true;
    }
    if (expected instanceof Float want && actual instanceof Float got) {
      // A GPU may drop the sign of zero, and take a subnormal for zero.
      return Float.isFinite(want)
          && Math.abs((double) got - want) <= floatError * Math.abs(want) + Float.MIN_NORMAL;
    }
    return doubleUlps > 0
        && expected instanceof Double want
        && actual instanceof Double got
        && Double.isFinite(want)
        && Math.abs(got - want) <= doubleUlps * Math.ulp(want);
  }
}
