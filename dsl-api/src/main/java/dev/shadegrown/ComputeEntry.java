package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a compute entry. Its parameters are an {@link Index}, or raw built-ins such as {@link
 * GlobalId} together with {@link Workgroup} memory.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface ComputeEntry {
  /**
   * Short for {@link #workgroupSize}, as in {@code @ComputeEntry({8, 8})}. Give only one of them.
   */
  int[] value() default {};

  /**
   * Invocations in a workgroup, in one to three dimensions. The default is 64, or 8 by 8 for an
   * {@code IVec2} {@link Index}, or 4 by 4 by 4 for an {@code IVec3} one.
   */
  int[] workgroupSize() default {};

  /**
   * Names of the {@link Constant} components that give the workgroup size, one for each dimension.
   */
  String[] workgroupSizeFrom() default {};
}
