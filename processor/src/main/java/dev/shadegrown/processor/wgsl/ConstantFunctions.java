package dev.shadegrown.processor.wgsl;

import static dev.shadegrown.processor.wgsl.Arithmetic.binary;
import static dev.shadegrown.processor.wgsl.Arithmetic.compare;
import static dev.shadegrown.processor.wgsl.Arithmetic.components;
import static dev.shadegrown.processor.wgsl.Arithmetic.each;
import static dev.shadegrown.processor.wgsl.Arithmetic.real;
import static dev.shadegrown.processor.wgsl.Arithmetic.unify;
import static dev.shadegrown.processor.wgsl.Arithmetic.whole;

import dev.shadegrown.processor.wgsl.Value.Single;
import dev.shadegrown.processor.wgsl.WgslType.Scalar;
import java.util.List;

/** WGSL's built-in functions of numbers and vectors, on constants. */
final class ConstantFunctions {
  private ConstantFunctions() {}

  static Value call(String name, List<Value> arguments) {
    if (arguments.isEmpty()) {
      throw unknown(name);
    }
    Value first = arguments.get(0);
    return switch (name + "/" + arguments.size()) {
      case "all/1" -> Single.of(components(first).stream().allMatch(Single::isTrue));
      case "any/1" -> Single.of(components(first).stream().anyMatch(Single::isTrue));
      case "dot/2" -> dot(first, arguments.get(1));
      case "length/1" -> call("sqrt", List.of(dot(first, first)));
      case "distance/2" -> call("length", List.of(apply("-", first, arguments.get(1))));
      case "normalize/1" -> apply("/", first, call("length", arguments));
      case "select/3" ->
          each(arguments, x -> unify(x.subList(0, 2)).get(x.get(2).isTrue() ? 1 : 0));
      case "extractBits/3" -> each(arguments, ConstantFunctions::extractBits);
      default -> each(arguments, x -> ofScalars(name, unify(x)));
    };
  }

  static Single bitcast(Single value, Scalar type) {
    int bits =
        value.type().isFloat() ? Float.floatToIntBits((float) value.real()) : (int) value.whole();
    return type.isFloat() ? real(type, Float.intBitsToFloat(bits)) : whole(type, bits);
  }

  static Value apply(String operator, Value left, Value right) {
    return each(List.of(left, right), x -> binary(operator, x.get(0), x.get(1)));
  }

  private static Single dot(Value a, Value b) {
    return components(apply("*", a, b)).stream().reduce((x, y) -> binary("+", x, y)).orElseThrow();
  }

  private static Single extractBits(List<Single> x) {
    long offset = Math.min(32, x.get(1).whole());
    long count = Math.min(32 - offset, x.get(2).whole());
    long top = count == 0 ? 0 : x.get(0).whole() << (64 - offset - count);
    Scalar type = Arithmetic.concrete(x.get(0).type());
    return whole(type, type == Scalar.U32 ? top >>> (64 - count) : top >> (64 - count));
  }

  private static Single ofScalars(String name, List<Single> x) {
    Single a = x.get(0);
    int sign = (int) Math.signum(a.asDouble());
    Scalar word = Arithmetic.concrete(a.type());
    int bits = (int) a.whole();
    int magnitude = sign < 0 ? ~bits : bits;
    return switch (name + "/" + x.size()) {
      case "min/2" -> compare(a, x.get(1)) <= 0 ? a : x.get(1);
      case "max/2" -> compare(a, x.get(1)) >= 0 ? a : x.get(1);
      case "clamp/3" -> ofScalars("min", List.of(ofScalars("max", x.subList(0, 2)), x.get(2)));
      case "abs/1" -> sign < 0 ? Arithmetic.unary("-", a) : a;
      case "sign/1" -> Arithmetic.convert(whole(Scalar.ABSTRACT_INT, sign), a.type());
      case "countOneBits/1" -> whole(word, Integer.bitCount(bits));
      case "countLeadingZeros/1" -> whole(word, Integer.numberOfLeadingZeros(bits));
      case "countTrailingZeros/1" -> whole(word, Integer.numberOfTrailingZeros(bits));
      case "firstLeadingBit/1" -> whole(word, 31 - Integer.numberOfLeadingZeros(magnitude));
      case "firstTrailingBit/1" ->
          whole(word, bits == 0 ? -1 : Integer.numberOfTrailingZeros(bits));
      case "reverseBits/1" -> whole(word, Integer.reverse(bits));
      default ->
          real(
              a.type().isFloat() ? a.type() : Scalar.ABSTRACT_FLOAT,
              ofFloats(name, x.stream().mapToDouble(Single::asDouble).toArray()));
    };
  }

  private static double ofFloats(String name, double[] x) {
    double a = x[0];
    return switch (name + "/" + x.length) {
      case "floor/1" -> Math.floor(a);
      case "ceil/1" -> Math.ceil(a);
      case "round/1" -> Math.rint(a);
      case "trunc/1" -> a - a % 1;
      case "fract/1" -> a - Math.floor(a);
      case "saturate/1" -> Math.max(0, Math.min(1, a));
      case "sqrt/1" -> Math.sqrt(a);
      case "inverseSqrt/1" -> 1 / Math.sqrt(a);
      case "pow/2" -> Math.pow(a, x[1]);
      case "exp/1" -> Math.exp(a);
      case "exp2/1" -> Math.pow(2, a);
      case "log/1" -> Math.log(a);
      // Exact at powers of two, from which sizes are often worked out.
      case "log2/1" ->
          Math.getExponent(a) + Math.log(Math.scalb(a, -Math.getExponent(a))) / Math.log(2);
      case "sin/1" -> Math.sin(a);
      case "cos/1" -> Math.cos(a);
      case "tan/1" -> Math.tan(a);
      case "asin/1" -> Math.asin(a);
      case "acos/1" -> Math.acos(a);
      case "atan/1" -> Math.atan(a);
      case "atan2/2" -> Math.atan2(a, x[1]);
      case "sinh/1" -> Math.sinh(a);
      case "cosh/1" -> Math.cosh(a);
      case "tanh/1" -> Math.tanh(a);
      case "radians/1" -> Math.toRadians(a);
      case "degrees/1" -> Math.toDegrees(a);
      case "step/2" -> x[1] >= a ? 1 : 0;
      case "mix/3" -> a * (1 - x[2]) + x[1] * x[2];
      case "fma/3" -> Math.fma(a, x[1], x[2]);
      default -> throw unknown(name);
    };
  }

  private static ArithmeticException unknown(String name) {
    return new ArithmeticException(
        "this call of " + name + " cannot be worked out before the shader runs; write its value");
  }
}
