package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.CompareFunction;

/**
 * The stencil test of one side of a triangle, against {@link RenderPass#stencilReference}.
 *
 * @param compare when the reference passes against the stored value
 * @param onFail what happens to the stored value if it does not
 * @param onDepthFail what happens if it does, and the depth test fails
 * @param onPass what happens if both pass
 */
public record Stencil(
    CompareFunction compare, Operation onFail, Operation onDepthFail, Operation onPass) {
  /** Neither tests nor writes. */
  public static final Stencil NONE = test(CompareFunction.ALWAYS);

  /** Writes the reference wherever something is drawn. */
  public static final Stencil WRITE =
      new Stencil(CompareFunction.ALWAYS, Operation.KEEP, Operation.KEEP, Operation.REPLACE);

  /** What happens to the stored value. */
  public enum Operation {
    KEEP,
    ZERO,
    REPLACE,
    INVERT,
    INCREMENT_CLAMP,
    DECREMENT_CLAMP,
    INCREMENT_WRAP,
    DECREMENT_WRAP
  }

  /** Checks that nothing is null. */
  public Stencil {
    requireNonNull(compare, "compare");
    requireNonNull(onFail, "onFail");
    requireNonNull(onDepthFail, "onDepthFail");
    requireNonNull(onPass, "onPass");
  }

  /** Returns the test that draws only where the reference passes, and writes nothing. */
  public static Stencil test(CompareFunction compare) {
    return new Stencil(compare, Operation.KEEP, Operation.KEEP, Operation.KEEP);
  }
}
