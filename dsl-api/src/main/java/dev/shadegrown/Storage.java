package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Puts a component in a storage buffer, or states the access to an array or a storage texture. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
public @interface Storage {
  /** What shaders may do with it. The compiler checks a stated access. */
  Access value() default Access.INFERRED;

  /** Whether the host picks one element of a larger buffer at each dispatch or draw. */
  boolean dynamic() default false;
}
