package dev.shadegrown;

/**
 * A float split by {@link Builtins#modf}. Both parts have its sign.
 *
 * @param fract what follows the point
 * @param whole what comes before the point
 */
public record Modf(float fract, float whole) {}
