package dev.shadegrown;

/**
 * A float split by {@link Builtins#frexp}: it is {@code fract} times 2 to the power of {@code exp}.
 *
 * @param fract zero, or of a magnitude from 0.5 to below 1
 * @param exp the power of two
 */
public record Frexp(float fract, int exp) {}
