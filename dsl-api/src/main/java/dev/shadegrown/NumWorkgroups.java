package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The number of workgroups in the dispatch. An {@code int} is its x; {@code IVec2}, {@code IVec3},
 * {@code UVec2} and {@code UVec3} take more.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface NumWorkgroups {}
