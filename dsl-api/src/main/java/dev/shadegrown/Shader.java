package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record, or a class with final fields, as a shader. Its components are its bindings, and
 * its {@link ComputeEntry}, {@link VertexEntry} and {@link FragmentEntry} methods are its entries.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Shader {
  /**
   * The WGSL file that holds its code, by its path from the folder of the Java file. Several files
   * are joined in order. Each component must then match the binding or override of its name.
   */
  String[] wgsl() default {};

  /**
   * The entries of that file which this shader is for, with only the bindings that they use. The
   * default is all of them.
   */
  String[] entries() default {};
}
