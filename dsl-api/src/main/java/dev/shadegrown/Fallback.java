package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets a texture be left out. In place of null, the shader gets one texel of this colour. A texture
 * in a material needs this only for another colour than white, as a normal map does. On a material,
 * it gives the colour of each texture in it that states none.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
public @interface Fallback {
  /** Red, green, blue and alpha, each from 0 to 1. They are rounded to 8 bits. */
  float[] value() default {1, 1, 1, 1};
}
