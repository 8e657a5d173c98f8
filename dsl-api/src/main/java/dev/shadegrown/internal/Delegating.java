package dev.shadegrown.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks, in the text that the compiler reads and that libraries store, a class to which Lombok's
 * {@code @Delegate} adds methods. That text lacks them, and they may override inherited ones.
 */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface Delegating {}
