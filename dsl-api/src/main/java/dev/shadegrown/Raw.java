package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a method hand-written shader code. The Java body runs only on the JVM. Each text is an
 * expression or, if it has a {@code ;}, a function body, over the names of the parameters.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Raw {
  /** The WGSL. */
  String wgsl();

  /** The GLSL. If it is empty, entries that reach the method have no GLSL form. */
  String glsl() default "";
}
