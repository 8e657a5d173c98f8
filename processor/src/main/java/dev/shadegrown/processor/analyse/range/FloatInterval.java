package dev.shadegrown.processor.analyse.range;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Operator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values of a float that is not NaN. Null stands for a float of which nothing is known. */
public record FloatInterval(double min, double max) {
  /** More than the relative error of a few operations, in whichever order a driver does them. */
  private static final double ERROR = 0x1p-20;

  private static final FloatInterval ANY =
      new FloatInterval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** Whether a cast to an int has nothing to saturate. */
  public boolean fitsInt() {
    return magnitude() < 0x1p31 - 0x1p8;
  }

  /** The ints that a cast gives. */
  Interval truncated() {
    return Interval.of((int) min, (int) max);
  }

  static FloatInterval of(Interval whole) {
    return new FloatInterval((float) whole.min(), (float) whole.max());
  }

  @Nullable FloatInterval apply(Operator op, FloatInterval right) {
    if (Math.max(magnitude(), right.magnitude()) > Float.MAX_VALUE) {
      return null;
    }
    return switch (op) {
      case ADD -> sum(right.min, right.max);
      case SUBTRACT -> sum(-right.max, -right.min);
      case MULTIPLY -> product(right.min, right.max);
      case DIVIDE -> right.min > Float.MIN_NORMAL ? product(1 / right.max, 1 / right.min) : null;
      default -> null;
    };
  }

  /** The result of a built-in, given a way to find its operands' ranges. */
  static @Nullable FloatInterval of(
      Expr.Apply call, Function<Expr, @Nullable FloatInterval> ranges) {
    List<Expr> operands = call.operands();
    // Unlike Math's, a GPU's own minimum and maximum of NaN and a number are the number.
    Function<Expr, @Nullable FloatInterval> ordered =
        call.builtin().has(Trait.KEEPS_NAN)
            ? ranges
            : operand -> Objects.requireNonNullElse(ranges.apply(operand), ANY);
    FloatInterval result =
        switch (call.builtin().operation()) {
          case MIN -> least(ordered.apply(operands.get(0)), ordered.apply(operands.get(1)));
          case MAX -> greatest(ordered.apply(operands.get(0)), ordered.apply(operands.get(1)));
          case CLAMP -> {
            FloatInterval low = ranges.apply(operands.get(1));
            FloatInterval high = ranges.apply(operands.get(2));
            yield low == null || high == null
                ? null
                : new FloatInterval(Math.min(low.min, high.min), Math.max(low.max, high.max));
          }
          case SATURATE -> new FloatInterval(0, 1);
          case ABS, WHOLE, FRACT, SINUSOID -> {
            FloatInterval x = ranges.apply(operands.get(0));
            yield x == null || x.magnitude() > Float.MAX_VALUE ? null : x.through(call);
          }
          default -> null;
        };
    return ANY.equals(result) ? null : result;
  }

  private FloatInterval through(Expr.Apply call) {
    return switch (call.builtin().operation()) {
      case ABS -> new FloatInterval(0, magnitude());
      case WHOLE -> new FloatInterval(Math.floor(min), Math.ceil(max));
      case FRACT -> new FloatInterval(0, 1);
      // WebGPU lets a sine be off by a thousandth.
      default -> new FloatInterval(-1.001, 1.001);
    };
  }

  private static @Nullable FloatInterval least(
      @Nullable FloatInterval a, @Nullable FloatInterval b) {
    return a == null || b == null
        ? null
        : new FloatInterval(Math.min(a.min, b.min), Math.min(a.max, b.max));
  }

  private static @Nullable FloatInterval greatest(
      @Nullable FloatInterval a, @Nullable FloatInterval b) {
    return a == null || b == null
        ? null
        : new FloatInterval(Math.max(a.min, b.min), Math.max(a.max, b.max));
  }

  private double magnitude() {
    return Math.max(Math.abs(min), Math.abs(max));
  }

  private @Nullable FloatInterval sum(double low, double high) {
    double error = ERROR * (magnitude() + Math.max(Math.abs(low), Math.abs(high)));
    return finite(
        min >= 0 && low >= 0 ? (min + low) * (1 - ERROR) : min + low - error, max + high + error);
  }

  private @Nullable FloatInterval product(double low, double high) {
    double from = Math.min(Math.min(min * low, min * high), Math.min(max * low, max * high));
    double to = Math.max(Math.max(min * low, min * high), Math.max(max * low, max * high));
    // A driver may multiply a sum out, and so make the error of its largest term.
    double error = ERROR * Math.max(Math.abs(from), Math.abs(to));
    return finite(from >= 0 ? Math.max(0, from - error) : from - error, to + error);
  }

  private static @Nullable FloatInterval finite(double min, double max) {
    return Math.max(-min, max) < Float.MAX_VALUE ? new FloatInterval(min, max) : null;
  }
}
