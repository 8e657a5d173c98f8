package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

/**
 * How a fragment's colour, the source, is combined with the target's, the destination.
 *
 * @param color for red, green and blue
 * @param alpha for alpha
 */
public record Blend(Equation color, Equation alpha) {
  /** The source replaces the destination. */
  public static final Blend NONE = of(Factor.ONE, Factor.ZERO);

  /** The source, with straight alpha, goes over the destination. */
  public static final Blend ALPHA =
      new Blend(
          new Equation(Factor.SRC_ALPHA, Operation.ADD, Factor.ONE_MINUS_SRC_ALPHA),
          new Equation(Factor.ONE, Operation.ADD, Factor.ONE_MINUS_SRC_ALPHA));

  /** The source, with premultiplied alpha, goes over the destination. */
  public static final Blend PREMULTIPLIED = of(Factor.ONE, Factor.ONE_MINUS_SRC_ALPHA);

  /** Their sum. */
  public static final Blend ADD = of(Factor.ONE, Factor.ONE);

  /** Their product. */
  public static final Blend MULTIPLY = of(Factor.DST, Factor.ZERO);

  /**
   * What a side is multiplied by; {@code CONSTANT} is {@link RenderPass#blendConstant}, and {@code
   * SRC1} the fragment entry's {@code @BlendSource}.
   */
  public enum Factor {
    ZERO,
    ONE,
    SRC,
    ONE_MINUS_SRC,
    SRC_ALPHA,
    ONE_MINUS_SRC_ALPHA,
    DST,
    ONE_MINUS_DST,
    DST_ALPHA,
    ONE_MINUS_DST_ALPHA,
    SRC_ALPHA_SATURATED,
    CONSTANT,
    ONE_MINUS_CONSTANT,
    SRC1,
    ONE_MINUS_SRC1,
    SRC1_ALPHA,
    ONE_MINUS_SRC1_ALPHA
  }

  /** How the two sides are combined. {@code MIN} and {@code MAX} need both factors to be one. */
  public enum Operation {
    ADD,
    SUBTRACT,
    REVERSE_SUBTRACT,
    MIN,
    MAX
  }

  /**
   * The source times a factor, combined with the destination times a factor.
   *
   * @param source the source's factor
   * @param operation what combines them
   * @param destination the destination's factor
   */
  public record Equation(Factor source, Operation operation, Factor destination) {
    /** Checks what WebGPU demands of an equation. */
    public Equation {
      requireNonNull(source, "source");
      requireNonNull(operation, "operation");
      requireNonNull(destination, "destination");
      if ((operation == Operation.MIN || operation == Operation.MAX)
          && (source != Factor.ONE || destination != Factor.ONE)) {
        throw new IllegalArgumentException(operation + " needs both factors to be ONE");
      }
    }
  }

  /** Checks that both equations are there. */
  public Blend {
    requireNonNull(color, "color");
    requireNonNull(alpha, "alpha");
  }

  /** Returns the sum of the two sides with these factors, for colour and alpha alike. */
  public static Blend of(Factor source, Factor destination) {
    Equation both = new Equation(source, Operation.ADD, destination);
    return new Blend(both, both);
  }
}
