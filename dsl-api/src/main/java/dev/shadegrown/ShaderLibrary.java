package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets shaders in other modules and jars call the methods of this type. Code in the same
 * compilation as the shader does not need it.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ShaderLibrary {
  /**
   * A WGSL file of functions, by its path from the folder of the Java file. Several files are
   * joined in order. In a shader, a static method that has the name of one of those functions is
   * that function. It may be {@code native}, or have a body for the JVM.
   */
  String[] wgsl() default {};
}
