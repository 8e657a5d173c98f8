package dev.shadegrown.processor.diagnostic;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A tag's row in the manual. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Explained {
  /** What the diagnostic refuses. */
  String what();

  /** How to mend it. */
  String fix();
}
