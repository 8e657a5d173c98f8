package dev.shadegrown.runtime.parallel;

/**
 * The result of {@link Parallel#reduceByKey}: two arrays, or two buffers, of one length.
 *
 * @param keys each distinct key, from the least up
 * @param values for each key, its values combined
 */
public record Groups<K, V>(K keys, V values) {}
