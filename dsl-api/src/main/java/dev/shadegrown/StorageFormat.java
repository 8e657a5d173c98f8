package dev.shadegrown;

/**
 * The format of a storage texture, as a type such as {@code Rgba8Unorm}. Its simple name, in lower
 * case, is WebGPU's spelling.
 *
 * @param <T> the vector that a shader reads and writes: {@code Vec4}, {@code IVec4} or {@code
 *     UVec4}
 */
public interface StorageFormat<T> extends TexelFormat<T> {}
