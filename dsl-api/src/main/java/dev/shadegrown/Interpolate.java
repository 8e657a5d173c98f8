package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says how a vertex output reaches the fragments. Integers are always flat. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({
  ElementType.FIELD,
  ElementType.RECORD_COMPONENT,
  ElementType.PARAMETER,
  ElementType.METHOD
})
public @interface Interpolate {
  /** How values are blended across the primitive. */
  Interpolation value() default Interpolation.PERSPECTIVE;

  /** Where the value is taken. */
  Sampling sampling() default Sampling.DEFAULT;
}
