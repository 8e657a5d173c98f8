package dev.shadegrown;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Lets a {@link Shader} go past WebGPU's default limits, so that it runs only on devices that offer
 * more. Reflection lists what it needs in {@code requiredLimits}.
 */
@Documented
@Target(ElementType.TYPE)
public @interface RaisedLimits {}
