package dev.shadegrown.generator;

import com.palantir.javapoet.FieldSpec;
import java.util.List;
import java.util.Set;

/** The numeric, geometric and logical built-ins. */
final class Numerics {
  /** Scalar functions that {@code Math} has with the same parameters, in some JDK. */
  private static final Set<String> IN_MATH = Set.of("abs", "min", "max", "round", "clamp", "fma");

  private final Api api;
  private final Shape shape;

  private Numerics(Api api, Shape shape) {
    this.api = api;
    this.shape = shape;
  }

  static void declare(Api api) {
    // Named apart from Math.PI and Math.TAU, since two imported fields of one name are ambiguous.
    FieldSpec pi = Vectors.constant("float", "PI_F", "Pi as a float.", "(float) Math.PI");
    FieldSpec tau = Vectors.constant("float", "TAU_F", "Two pi as a float.", "2 * PI_F");
    api.type(Api.BUILTINS).addField(pi).addField(tau);
    for (Shape shape : Shape.all(Kind.FLOAT)) {
      Numerics numerics = new Numerics(api, shape);
      numerics.analytic();
      numerics.rounding();
      numerics.blending();
      numerics.geometric();
    }
    Shape.all(Kind.FLOAT, Kind.INT, Kind.UINT)
        .forEach(shape -> new Numerics(api, shape).ordering());
    Shape.all(Kind.values()).forEach(shape -> new Numerics(api, shape).logical());
    // Without these, a long would silently widen to the float forms.
    api.function(
        Member.of("long abs(long x)", "Returns the magnitude of $0.")
            .java("Numbers.absLong")
            .yieldsToMath(true));
    api.function(
        Member.of("long min(long a, long b)", "Returns the lesser of $0 and $1.")
            .java("Numbers.minLong")
            .yieldsToMath(true));
    api.function(
        Member.of("long max(long a, long b)", "Returns the greater of $0 and $1.")
            .java("Numbers.maxLong")
            .yieldsToMath(true));
    api.function(
        Member.of("long clamp(long x, long low, long high)", "Returns $0 held between $1 and $2.")
            .java("Numbers.clampLong")
            .yieldsToMath(true));
    api.function(
        Member.of("Modf modf(float x)", "Splits $0 into its whole part and the rest.")
            .java("Numbers.splitWhole"));
    api.function(
        Member.of("Frexp frexp(float x)", "Splits $0 into a fraction and a power of two.")
            .java("Numbers.splitExponent"));
  }

  private void analytic() {
    for (String name :
        List.of(
            "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log",
            "sqrt")) {
      add(
          name,
          "x",
          "Returns {@link Math#" + name + "} of $0, to WGSL's accuracy.",
          "(float) Math." + name + "($0#)");
    }
    add("asinh", "x", "Returns the inverse hyperbolic sine of $0.", "Scalars.asinh($0#)");
    add(
        "acosh",
        "x",
        "Returns the inverse hyperbolic cosine of $0, which must be at least 1.",
        "Scalars.acosh($0#)");
    add(
        "atanh",
        "x",
        "Returns the inverse hyperbolic tangent of $0, which must be between -1 and 1.",
        "Scalars.atanh($0#)");
    add("exp2", "x", "Returns 2 to the power of $0.", "(float) Math.pow(2, $0#)");
    add(
        "log2",
        "x",
        "Returns the logarithm of $0 to base 2.",
        "(float) (Math.log($0#) / Math.log(2))");
    add(
        "degrees",
        "radians",
        "Converts $0 from radians to degrees.",
        "(float) Math.toDegrees($0#)");
    add(
        "radians",
        "degrees",
        "Converts $0 from degrees to radians.",
        "(float) Math.toRadians($0#)");
    add(
        "inverseSqrt",
        "x",
        "Returns 1 over the square root of $0.",
        "(float) (1 / Math.sqrt($0#))",
        "inverseSqrt($0)",
        "inversesqrt($0)");
    add(
        "atan2",
        "y x",
        "Returns the angle, from -pi to pi, of the point ($1, $0).",
        "(float) Math.atan2($0#, $1#)",
        "atan2($0, $1)",
        "atan($0, $1)");
    add(
        "pow",
        "x exponent?",
        "Returns $0 to the power of $1. GPUs give no number for a negative base; {@link Math#pow}"
            + " does.",
        "(float) Math.pow($0#, $1#)");
    String fused = "Returns $0 times $1 plus $2, which may round once or twice.";
    add("fma", "a b? c", fused, "$0# * $1# + $2#", "fma($0, $1, $2)", "(($0) * ($1) + ($2))");
    if (shape.isVector()) {
      String plain = "(($0) * ($1) + ($2))";
      api.both(
          shape
              .member("{T} fma({T} a, {T} b, {S} c)", fused)
              .templates(plain, plain)
              .each("$0# * $1# + $2"));
      api.both(
          shape
              .member("{T} fma({T} a, {S} b, {S} c)", fused)
              .templates(plain, plain)
              .each("$0# * $1 + $2"));
      String scaled = "(($0) + ($1) * ($2))";
      api.both(
          shape
              .member(
                  "{T} addScaled({T} v, {T} direction, {S} scale)", "Returns $0 plus $1 times $2.")
              .templates(scaled, scaled)
              .each("$0# + $1# * $2"));
    }
  }

  private void rounding() {
    add("floor", "x", "Rounds $0 down.", "(float) Math.floor($0#)");
    add("ceil", "x", "Rounds $0 up.", "(float) Math.ceil($0#)");
    add("trunc", "x", "Rounds $0 towards zero.", "Scalars.trunc($0#)");
    add(
        "round",
        "x",
        "Rounds $0 to the nearest whole number, and a tie to the even one.",
        "(float) Math.rint($0#)",
        "round($0)",
        "roundEven($0)");
    add("fract", "x", "Returns $0 less its floor.", "$0# - (float) Math.floor($0#)");
    add(
        "mod",
        "x divisor?",
        "Returns the remainder of $0 that has the sign of $1, as GLSL's does.",
        "$0# - $1# * (float) Math.floor($0# / $1#)",
        "(($0) - ($1) * floor(($0) / ($1)))",
        "mod($0, $1)");
    add(
        "modfFract",
        "x",
        "Returns $0 less its whole part, with its sign.",
        "$0# - Scalars.trunc($0#)",
        "(($0) - trunc($0))",
        "(($0) - trunc($0))");
    add(
        "quantizeToF16",
        "x",
        "Rounds $0 to a value that a 16-bit float holds.",
        "Scalars.quantize($0#)",
        "quantizeToF16($0)",
        "{gT}("
            + Shape.join(
                shape.size(),
                ", ",
                i ->
                    "unpackHalf2x16(packHalf2x16(vec2("
                        + (shape.isVector() ? "($0)." + Shape.component(i) : "$0")
                        + "))).x")
            + ")");
    add(
        "frexpFract",
        "x",
        "Returns $0 scaled by a power of two to a magnitude from 0.5 to below 1, or 0 for 0.",
        "Scalars.fraction($0#)",
        "frexp($0).fract",
        "(abs(sign($0)) * intBitsToFloat((floatBitsToInt($0) & ~0x7F800000) | 0x3F000000))");
    api.both(
        shape
            .member(
                "{I} frexpExp({T} x)",
                "Returns the power of two by which {@code frexpFract} differs from $0.")
            .templates(
                "frexp($0).exp",
                "({gI}(abs(sign($0))) * (((floatBitsToInt($0) >> 23) & 0xFF) - 126))")
            .each("Scalars.exponent($0#)"));
    api.both(
        shape
            .member(
                "{T} ldexp({T} x, {I} exponent)",
                "Returns $0 times 2 to the power of $1, which is from -126 to 127.")
            .glsl("(($0) * intBitsToFloat((($1) + 127) << 23))")
            .each("Math.scalb($0#, $1#)"));
  }

  private void blending() {
    add(
        "saturate",
        "x",
        "Returns $0 held between 0 and 1.",
        "Math.min(Math.max($0#, 0f), 1f)",
        "saturate($0)",
        "clamp($0, 0.0, 1.0)");
    add(
        "step",
        "edge? x",
        "Returns 1 where $1 has reached $0, and 0 below it.",
        "$0# <= $1# ? 1f : 0f");
    add(
        "smoothstep",
        "from? to? x",
        "Returns a smooth rise from 0 to 1 as $2 goes from $0 to $1.",
        "Scalars.smoothstep($0#, $1#, $2#)");
    String doc = "Blends linearly from $0, where $2 is 0, to $1, where it is 1.";
    String mix = "$0# * (1 - $2#) + $1# * $2#";
    add("mix", "a b t", doc, mix);
    if (shape.isVector()) {
      api.both(
          shape
              .member("{T} mix({T} a, {T} b, float t)", doc)
              .same()
              .each(mix.replace("$2#", "$2")));
    }
  }

  private void geometric() {
    api.both(
        shape
            .member("float length({T} v)", "Returns the length of $0.")
            .same()
            .body("(float) Math.sqrt(" + shape.join(" + ", "$0# * $0#") + ")"));
    api.both(
        shape
            .member("float distance({T} a, {T} b)", "Returns the distance from $0 to $1.")
            .same()
            .body(shape.isVector() ? "$0.sub($1).length()" : "Math.abs($0 - $1)"));
    if (!shape.isVector()) {
      return;
    }
    api.both(
        shape
            .member("float lengthSquared({T} v)", "Returns the square of the length of $0.")
            .templates("dot($0, $0)", "dot($0, $0)")
            .body("$0.dot($0)"));
    api.both(
        shape
            .member("{T} normalize({T} v)", "Returns $0 scaled to length 1. It must not be zero.")
            .same()
            .body("$0.div($0.length())"));
    api.both(
        shape
            .member(
                "{T} reflect({T} incident, {T} normal)",
                "Returns $0 mirrored in the surface with the unit $1.")
            .same()
            .body("$0.sub($1.mul(2 * $1.dot($0)))"));
    api.both(
        shape
            .member(
                "{T} refract({T} incident, {T} normal, float ratio)",
                "Bends the unit vector $0 at the unit $1, by a $2 of refractive indices; zero on"
                    + " total reflection.")
            .same()
            .body(
                """
                float cosine = $1.dot($0);
                float k = 1 - $2 * $2 * (1 - cosine * cosine);
                return k < 0 ? {T}.ZERO : $0.mul($2).sub($1.mul($2 * cosine + (float) Math.sqrt(k)));\
                """));
    api.both(
        shape
            .member(
                "{T} faceForward({T} normal, {T} incident, {T} reference)",
                "Returns $0 if $1 points against $2, and else its negation.")
            .glsl("faceforward($0, $1, $2)")
            .body("$1.dot($2) < 0 ? $0 : $0.negate()"));
    if (shape.size() == 3) {
      api.both(
          shape
              .member("Vec3 cross(Vec3 a, Vec3 b)", "Returns the cross product of $0 and $1.")
              .same()
              .body("$0.yzx().mul($1.zxy()).sub($0.zxy().mul($1.yzx()))"));
    }
  }

  private void ordering() {
    String type = shape.kind() == Kind.UINT ? "Scalars.%sUnsigned" : "Math.%s";
    String min = type.replace("%s", "min");
    String max = type.replace("%s", "max");
    add("min", "a b?", "Returns the lesser of $0 and $1.", min + "($0#, $1#)");
    add("max", "a b?", "Returns the greater of $0 and $1.", max + "($0#, $1#)");
    add(
        "clamp",
        "x low? high?",
        "Returns $0 held between $1 and $2, which must be in that order.",
        min + "(" + max + "($0#, $1#), $2#)");
    if (shape.kind() != Kind.UINT) {
      add("abs", "x", "Returns the magnitude of $0.", "Math.abs($0#)");
      add(
          "sign",
          "x",
          "Returns -1, 0 or 1 as $0 is negative, zero or positive.",
          shape.kind() == Kind.INT ? "Integer.signum($0#)" : "Math.signum($0#)");
    }
    if (shape.isVector()) {
      String sum =
          Shape.join(shape.size(), " + ", i -> "($0).? * ($1).?".replace("?", Shape.component(i)));
      api.both(
          shape
              .member("{S} dot({T} a, {T} b)", "Returns the dot product of $0 and $1.")
              .templates(
                  shape.kind() == Kind.UINT ? "i32(dot($0, $1))" : "dot($0, $1)",
                  shape.kind() == Kind.FLOAT ? "dot($0, $1)" : "int(" + sum + ")")
              .body(shape.join(" + ", "$0# * $1#")));
    }
  }

  private void logical() {
    String doc = "Returns $1 where $2 holds, and else $0. Note the order; both are evaluated.";
    api.function(
        shape
            .member("{T} select({T} ifFalse, {T} ifTrue, boolean condition)", doc)
            .glsl("(($2) ? ($1) : ($0))")
            .body("$2 ? $1 : $0"));
    if (!shape.isVector()) {
      return;
    }
    String choices =
        Shape.join(
            shape.size(), ", ", i -> "($2).# ? ($1).# : ($0).#".replace("#", Shape.component(i)));
    api.function(
        shape
            .member("{T} select({T} ifFalse, {T} ifTrue, {B} condition)", doc)
            .glsl(shape.kind() == Kind.FLOAT ? "mix($0, $1, $2)" : "{gT}(" + choices + ")")
            .each("$2# ? $1# : $0#"));
    if (shape.kind() == Kind.BOOL) {
      api.both(
          shape
              .member("boolean all({T} v)", "Returns whether every component of $0 is true.")
              .same()
              .body(shape.join(" && ", "$0#")));
      api.both(
          shape
              .member("boolean any({T} v)", "Returns whether some component of $0 is true.")
              .same()
              .body(shape.join(" || ", "$0#")));
    }
  }

  private void add(String name, String parameters, String doc, String value) {
    int count = parameters.split(" ", -1).length;
    String call = name + "(" + Shape.join(count, ", ", i -> "$" + i) + ")";
    add(name, parameters, doc, value, call, call);
  }

  /**
   * Adds a component-wise function, and a form in which parameters marked {@code ?} are scalars.
   */
  private void add(
      String name, String parameters, String doc, String value, String wgsl, String glsl) {
    String[] names = parameters.split(" ", -1);
    String signature =
        "{T} " + name + "(" + Shape.join(names.length, ", ", i -> "{T} " + names[i]) + ")";
    // Math has no clamp(int, int, int), so ours is the most specific and must stay a plain method.
    boolean yields =
        !shape.isVector()
            && IN_MATH.contains(name)
            && !(name.equals("clamp") && shape.kind() == Kind.INT);
    api.both(
        shape
            .member(signature.replace("?", ""), doc)
            .templates(wgsl, glsl)
            .yieldsToMath(yields)
            .each(value));
    if (!shape.isVector() || !parameters.contains("?")) {
      return;
    }
    for (int i = 0; i < names.length; i++) {
      if (names[i].endsWith("?")) {
        String argument = "$" + i;
        wgsl =
            wgsl.replace(
                argument,
                shape.kind() == Kind.UINT
                    ? "{wT}(u32(" + argument + "))"
                    : "{wT}(" + argument + ")");
        glsl = glsl.replace(argument, "{gT}(" + argument + ")");
        value = value.replace(argument + "#", argument);
      }
    }
    api.both(
        shape
            .member(signature.replaceAll("\\{T} (\\w+)\\?", "{S} $1"), doc)
            .templates(wgsl, glsl)
            .each(value));
  }
}
