package dev.shadegrown.cli.check;

import static dev.shadegrown.cli.check.Comparison.EXACT;
import static dev.shadegrown.cli.check.Operands.DOUBLES;
import static dev.shadegrown.cli.check.Operands.FLOATS;
import static dev.shadegrown.cli.check.Operands.INTS;
import static dev.shadegrown.cli.check.Operands.LONGS;
import static dev.shadegrown.runtime.Feature.SHADER_F16;
import static dev.shadegrown.runtime.Feature.SHADER_F64;
import static dev.shadegrown.runtime.Feature.SHADER_INT64;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Half;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.BiFunction;

/** Each type of number in each of its forms. An operation runs on every pair of operands. */
final class NumberChecks {
  private NumberChecks() {}

  static List<Check> all() {
    return List.of(
        new Check("int", NumberChecks::ints),
        new Check("float", NumberChecks::floats),
        new Check("float: Math's functions", NumberChecks::floatFunctions),
        new Check("float: recovered rounding errors", NumberChecks::roundingErrors),
        new Check("half", NumberChecks::halves).needing(SHADER_F16),
        new Check("long, native", NumberChecks::longs).needing(SHADER_INT64),
        new Check("long, portable", NumberChecks::longs).without(SHADER_INT64),
        new Check("double, native", NumberChecks::doubles).needing(SHADER_INT64, SHADER_F64),
        new Check("double, portable beside native longs", NumberChecks::doubles)
            .needing(SHADER_INT64)
            .without(SHADER_F64),
        new Check("double, portable", NumberChecks::doubles).without(SHADER_INT64),
        new Check("double, native: Math's functions", NumberChecks::doubleFunctions)
            .needing(SHADER_INT64, SHADER_F64),
        new Check("double, portable: Math's functions", NumberChecks::doubleFunctions)
            .without(SHADER_INT64));
  }

  private static void ints(Gpu gpu) {
    pairs(gpu, EXACT, IntegerOp.values(), INTS.length, (op, n) -> new Ints(op, INTS, new int[n]));
  }

  private static void longs(Gpu gpu) {
    pairs(
        gpu, EXACT, IntegerOp.values(), LONGS.length, (op, n) -> new Longs(op, LONGS, new long[n]));
  }

  private static void floats(Gpu gpu) {
    pairs(
        gpu,
        EXACT,
        FloatOp.values(),
        FLOATS.length,
        (op, n) -> new Floats(op, FLOATS, new float[n]));
  }

  private static void roundingErrors(Gpu gpu) {
    float[] in = {1, 0.1f, 1e9f, -19.3f, 7.25f, 1e-5f, 2.5f};
    EXACT.run(gpu, () -> new RoundingError(in, new float[2 * in.length]), in.length - 1);
  }

  private static void halves(Gpu gpu) {
    EXACT.run(gpu, () -> new Halves(new float[] {1, -2.5f, 0.1f, 60_000, 7.3f}), 5);
  }

  private static void doubles(Gpu gpu) {
    pairs(
        gpu,
        EXACT,
        DoubleOp.values(),
        DOUBLES.length,
        (op, n) -> new Doubles(op, DOUBLES, new double[n]));
  }

  private static void floatFunctions(Gpu gpu) {
    for (Function function : Function.values()) {
      Comparison close = new Comparison(function == Function.POW ? 4e-5 : 1e-6, 0);
      int n = FLOATS.length;
      close.run(gpu, () -> new FloatFunctions(function, FLOATS, new float[n * n]), n, n);
    }
  }

  private static void doubleFunctions(Gpu gpu) {
    pairs(
        gpu,
        new Comparison(0, 2),
        Function.values(),
        DOUBLES.length,
        (op, n) -> new DoubleFunctions(op, DOUBLES, new double[n]));
  }

  private static <O> void pairs(
      Gpu gpu,
      Comparison comparison,
      O[] ops,
      int operands,
      BiFunction<O, Integer, Program> program) {
    for (O op : ops) {
      comparison.run(gpu, () -> program.apply(op, operands * operands), operands, operands);
    }
  }

  /** An operation on every pair of some operands, with a row of results for each first operand. */
  interface Pairs extends Program {
    Object op();

    Object in();

    @Override
    default String describe(int index) {
      int n = Array.getLength(in());
      return op() + " of " + Array.get(in(), index / n) + " and " + Array.get(in(), index % n);
    }
  }

  enum IntegerOp {
    SUM,
    PRODUCT,
    QUOTIENT,
    REMAINDER,
    FLOOR_MOD,
    UNSIGNED_QUOTIENT,
    LEFT_SHIFT,
    RIGHT_SHIFT,
    UNSIGNED_SHIFT,
    COMPARISON,
    BIT_COUNTS
  }

  @Shader
  record Ints(IntegerOp op, int[] in, int[] out) implements Pairs {
    @ComputeEntry
    void run(@Index IVec2 p) {
      int a = in[p.y()];
      int b = in[p.x()];
      int divisor = b == 0 ? 1 : b;
      out[p.y() * in.length + p.x()] =
          switch (op) {
            case SUM -> a + b;
            case PRODUCT -> a * b;
            case QUOTIENT -> a / divisor;
            case REMAINDER -> a % divisor;
            case FLOOR_MOD -> Math.floorMod(a, divisor);
            case UNSIGNED_QUOTIENT -> Integer.divideUnsigned(a, divisor);
            case LEFT_SHIFT -> a << b;
            case RIGHT_SHIFT -> a >> b;
            case UNSIGNED_SHIFT -> a >>> b;
            case COMPARISON -> Integer.compare(a, b);
            case BIT_COUNTS -> Integer.bitCount(a) * 100 + Integer.numberOfLeadingZeros(b);
          };
    }
  }

  @Shader
  record Longs(IntegerOp op, long[] in, long[] out) implements Pairs {
    @ComputeEntry
    void run(@Index IVec2 p) {
      long a = in[p.y()];
      long b = in[p.x()];
      long divisor = b == 0 ? 1 : b;
      out[p.y() * in.length + p.x()] =
          switch (op) {
            case SUM -> a + b;
            case PRODUCT -> a * b;
            case QUOTIENT -> a / divisor;
            case REMAINDER -> a % divisor;
            case FLOOR_MOD -> Math.floorMod(a, divisor);
            case UNSIGNED_QUOTIENT -> Long.divideUnsigned(a, divisor);
            case LEFT_SHIFT -> a << b;
            case RIGHT_SHIFT -> a >> b;
            case UNSIGNED_SHIFT -> a >>> b;
            case COMPARISON -> Long.compare(a, b);
            case BIT_COUNTS -> Long.bitCount(a) * 100L + Long.numberOfLeadingZeros(b);
          };
    }
  }

  enum FloatOp {
    SUM,
    PRODUCT,
    REMAINDER,
    COMPARISONS,
    CHOICE,
    MIN,
    MAX,
    ROUND,
    CAST_TO_INT
  }

  @Shader
  record Floats(FloatOp op, float[] in, float[] out) implements Pairs {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float a = in[p.y()];
      float b = in[p.x()];
      out[p.y() * in.length + p.x()] =
          switch (op) {
            case SUM -> a + b;
            case PRODUCT -> a * b;
            case REMAINDER -> a % b;
            case COMPARISONS -> (a < b ? 1 : 0) + (a == b ? 2 : 0) + (a != b ? 4 : 0);
            case CHOICE -> a < b ? a : b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case ROUND -> (float) Math.round(a);
            case CAST_TO_INT -> (float) ((int) a % 1000);
          };
    }
  }

  enum DoubleOp {
    SUM,
    PRODUCT,
    QUOTIENT,
    SQUARE_ROOT,
    FMA,
    COMPARISONS,
    MIN,
    CAST_TO_INT,
    CAST_TO_LONG,
    CAST_TO_FLOAT
  }

  @Shader
  record Doubles(DoubleOp op, double[] in, double[] out) implements Pairs {
    @ComputeEntry
    void run(@Index IVec2 p) {
      double a = in[p.y()];
      double b = in[p.x()];
      out[p.y() * in.length + p.x()] =
          switch (op) {
            case SUM -> a + b;
            case PRODUCT -> a * b;
            case QUOTIENT -> a / b;
            case SQUARE_ROOT -> Math.sqrt(a);
            case FMA -> Math.fma(a, b, -0.3);
            case COMPARISONS -> (a < b ? 1 : 0) + (a == b ? 2 : 0) + (a != b ? 4 : 0);
            case MIN -> Math.min(a, b);
            case CAST_TO_INT -> (int) a;
            case CAST_TO_LONG -> (double) (long) a;
            case CAST_TO_FLOAT -> Float.floatToIntBits((float) a);
          };
    }
  }

  enum Function {
    EXP,
    LOG,
    SIN,
    ATAN2,
    POW
  }

  @Shader
  record FloatFunctions(Function op, float[] in, float[] out) implements Pairs {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float a = in[p.y()];
      float b = in[p.x()];
      out[p.y() * in.length + p.x()] =
          switch (op) {
            case EXP -> (float) Math.exp(a);
            case LOG -> (float) Math.log(a);
            case SIN -> (float) Math.sin(a);
            case ATAN2 -> (float) Math.atan2(a, b);
            case POW -> (float) Math.pow(a, b);
          };
    }
  }

  @Shader
  record DoubleFunctions(Function op, double[] in, double[] out) implements Pairs {
    @ComputeEntry
    void run(@Index IVec2 p) {
      double a = in[p.y()];
      double b = in[p.x()];
      out[p.y() * in.length + p.x()] =
          switch (op) {
            case EXP -> StrictMath.exp(a);
            case LOG -> StrictMath.log(a);
            case SIN -> StrictMath.sin(a);
            case ATAN2 -> StrictMath.atan2(a, b);
            case POW -> StrictMath.pow(a, b);
          };
    }
  }

  /** A driver that treats float algebra as exact makes the first result zero. */
  @Shader
  record RoundingError(float[] in, float[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      float a = in[i];
      float b = in[i + 1];
      float sum = a + b;
      float part = sum - a;
      out[2 * i] = (a - (sum - part)) + (b - part);
      out[2 * i + 1] = (a + 12582912f) - 12582912f;
    }
  }

  @Shader
  record Halves(@Half float[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      out[i] *= 0.5f;
    }
  }
}
