package dev.shadegrown.runtime.parallel;

/**
 * The result of {@link Parallel#topK}.
 *
 * @param values the greatest elements, from the greatest down
 * @param indices where each of them is in the data
 */
@SuppressWarnings("ArrayRecordComponent") // The arrays are the caller's own.
public record TopK<T>(T values, int[] indices) {}
