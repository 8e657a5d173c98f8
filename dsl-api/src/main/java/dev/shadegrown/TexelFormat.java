package dev.shadegrown;

/**
 * The format of a texture, as a type.
 *
 * @param <T> the vector that a shader sees: {@code Vec4}, {@code IVec4} or {@code UVec4}
 */
public interface TexelFormat<T> {}
