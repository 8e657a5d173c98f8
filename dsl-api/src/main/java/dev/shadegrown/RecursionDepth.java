package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sets how deep a recursive method may go on a GPU before it throws {@link StackOverflowError}. Put
 * it on the method, on a class around the method, or on the shader; the nearest counts.
 *
 * <p>Every invocation sets this much stack aside, so a smaller depth runs faster.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface RecursionDepth {
  /** The depth where no annotation gives one. */
  int DEFAULT = 128;

  /** How many recursive calls may be unfinished at once. A tail call does not count. */
  int value();
}
