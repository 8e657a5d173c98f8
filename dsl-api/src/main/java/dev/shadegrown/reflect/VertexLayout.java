package dev.shadegrown.reflect;

import java.util.List;

/**
 * One vertex buffer of a vertex entry, with the fields of WebGPU's {@code GPUVertexBufferLayout}.
 *
 * @param slot its number
 * @param javaName the entry's parameter
 * @param arrayStride the distance in bytes between elements
 * @param stepMode what advances it
 * @param attributes what the entry reads of each element; a matrix is one for each column
 * @param packing the rules by which an element is laid out
 * @param layout one element
 */
public record VertexLayout(
    int slot,
    String javaName,
    int arrayStride,
    StepMode stepMode,
    List<Input> attributes,
    Packing packing,
    TypeLayout layout) {

  /** What advances a vertex buffer. */
  public enum StepMode {
    VERTEX,
    INSTANCE;

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  /**
   * One vertex attribute.
   *
   * @param shaderLocation its location
   * @param format WebGPU's name of its vertex format, such as {@code float32x3}
   * @param offset in bytes from the start of the element
   * @param glslName what {@code getAttribLocation} takes
   */
  public record Input(int shaderLocation, String format, int offset, String glslName) {}
}
