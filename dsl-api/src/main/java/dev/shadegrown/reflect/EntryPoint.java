package dev.shadegrown.reflect;

import dev.shadegrown.Stage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry point of a shader.
 *
 * @param name its name in the emitted code
 * @param stage where it runs
 * @param workgroupSize of a compute entry: x, y and z, with 1 on an axis that an override sizes
 * @param javaName the method's name
 * @param workgroupSizeFrom the overrides that size the workgroup, for as many axes as they do
 * @param indexDimensions of an {@code @Index} entry: 1, 2 or 3
 * @param itemsPerWorkgroup of an {@code @Index} entry: x, y and z, each to be multiplied by its
 *     axis's override, if any. A host dispatches {@code ceil(count / itemsPerWorkgroup)} groups
 * @param workgroupMemory the bytes of workgroup memory that a compute entry uses
 * @param inputs its built-ins, vertex attributes and varyings
 * @param outputs its built-ins, varyings and colour targets
 * @param vertexBuffers of a vertex entry, by slot
 * @param bindings the names of the bindings that it reaches
 * @param glsl its GLSL form, or why it has none
 */
public record EntryPoint(
    String name,
    Stage stage,
    List<Integer> workgroupSize,
    String javaName,
    List<String> workgroupSizeFrom,
    @Nullable Integer indexDimensions,
    List<Integer> itemsPerWorkgroup,
    @Nullable Integer workgroupMemory,
    List<Port> inputs,
    List<Port> outputs,
    List<VertexLayout> vertexBuffers,
    List<String> bindings,
    Glsl.@Nullable Form glsl) {

  /**
   * One value that enters or leaves an entry. It has a location or is a built-in.
   *
   * @param name its name in the emitted code
   * @param type the type of its components
   * @param components 1 for a scalar, else 2 to 4
   * @param builtin WGSL's name, such as {@code vertex_index}; {@code blend_src} for the second
   *     source of a blend
   * @param interpolation of a varying: WGSL's {@code perspective}, {@code linear} or {@code flat}
   * @param sampling of a varying that states one: WGSL's {@code centroid}, {@code sample}, …
   * @param glslName the variable that GLSL declares for it, unless it is a built-in
   */
  public record Port(
      String name,
      ScalarType type,
      int components,
      @Nullable Integer location,
      @Nullable String builtin,
      @Nullable String interpolation,
      @Nullable String sampling,
      @Nullable String glslName) {}
}
