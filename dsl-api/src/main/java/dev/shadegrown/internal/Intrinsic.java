package dev.shadegrown.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says what a built-in method is on the GPU; its body is what it is on the JVM. It has exactly one
 * of: the templates {@link #wgsl} and {@link #glsl}, an {@link #op}, a {@link #java} method, or a
 * {@link #flag}.
 *
 * <p>A template is one expression over {@code $0} to {@code $n}, where a receiver is {@code $0}.
 * Neither it nor its arguments need parentheses, and an argument may appear more than once. A Java
 * {@code int} is always signed, so templates convert. In GLSL, a texture is its combined sampler.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Intrinsic {
  /** The WGSL template. */
  String wgsl() default "";

  /** The GLSL template; empty if GLSL has no form. */
  String glsl() default "";

  /** What analyses must know about a template. */
  Trait[] traits() default {};

  /** What the templates do, if it is something that the compiler reasons about. */
  Operation operation() default Operation.OTHER;

  /** The one flag whose value the method gives. */
  VariantFlag[] flag() default {};

  /** The arguments that must be compile-time constants, numbered as in templates. */
  int[] constant() default {};

  /** For each of {@link #constant}, the least value of it or of its components. */
  int[] least() default {};

  /** For each of {@link #constant}, the greatest value of it or of its components. */
  int[] greatest() default {};

  /**
   * An operator, component-wise with scalars splatted: {@code + - * / % & | ^ << >> == != < <= > >=
   * neg ~ !}, where {@code *} with a matrix and no scalar is the matrix product, and signedness
   * follows the vector type. Or {@code construct} (also splat, and conversion by WGSL's rules),
   * {@code swizzle} (by the method's name), or {@code index} (a column or a component).
   */
  String op() default "";

  /** The qualified name of a static method whose body is translated, with the same arguments. */
  String java() default "";

  /** A fact about a built-in. */
  enum Trait {
    /** It changes something, so it is a statement and is never folded, moved or dropped. */
    EFFECT,
    /** It writes the memory that {@code $0} names. */
    WRITES,
    /** Its result depends on memory or on other invocations, so it is never folded. */
    READS_MEMORY,
    /** It pairs the texture {@code $0} with its sampler argument. */
    SAMPLES,
    /**
     * It returns or stores a texel, whose vector type must be the one of the texture {@code $0}.
     */
    TEXEL,
    /** It takes derivatives, so it needs uniform control flow. */
    DERIVATIVE,
    /** It waits for the workgroup, so it needs uniform control flow. */
    BARRIER,
    /** It needs the subgroups feature. */
    SUBGROUP,
    /** Only fragment entries may reach it. */
    FRAGMENT_ONLY,
    /** Only compute entries may reach it. */
    COMPUTE_ONLY,
    /** Its result may differ between invocations even for uniform arguments. */
    NON_UNIFORM,
    /** Its GLSL needs ES 3.10. */
    GLSL_310,
    /** Its GLSL packs or unpacks 16-bit halves, which desktop 3.30 cannot. */
    GLSL_PACKING,
    /** Its WGSL needs the language extension for packed 8-bit integers. */
    WGSL_PACKED_INTEGERS,
    /**
     * It is Java's minimum or maximum of floats, which is NaN if either is; its template's is not.
     */
    KEEPS_NAN,
    /**
     * Its WGSL takes and gives longs and doubles as {@code i64} and {@code f64}, not as two words.
     */
    NATIVE_OPERANDS,
    /** It rounds an {@code f64}, and a driver must not merge it with the steps around it. */
    ROUNDS,
    /** It discards the fragment. */
    DISCARD;

    /** Whether it only says what a target needs for the built-in, which may still be pure. */
    public boolean targetOnly() {
      return this == GLSL_310
          || this == GLSL_PACKING
          || this == WGSL_PACKED_INTEGERS
          || this == KEEPS_NAN
          || this == NATIVE_OPERANDS
          || this == ROUNDS;
    }
  }
}
