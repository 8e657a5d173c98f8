package dev.shadegrown.reflect;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a host needs to build a shader's layouts and pipelines without reading its code.
 *
 * @param version the version of this format, {@link #VERSION}
 * @param name the name of the shader's files: {@code Saxpy}, or {@code Outer_Inner}
 * @param javaType the binary name of the shader's class
 * @param bindGroups the groups that have a binding, in ascending order; numbers may have gaps
 * @param entries the entry points, in declaration order
 * @param overrides the constants that are set when a pipeline is made
 * @param requiredFeatures WebGPU's names of the device features that the shader needs
 * @param requiredLimits the device limits that must be above WebGPU's defaults
 * @param glslSamplers the GLSL uniform of each texture-and-sampler pair
 * @param glslTarget the GLSL uniforms that describe the render target, if it has a render entry
 */
public record Reflection(
    int version,
    String name,
    String javaType,
    List<GroupLayout> bindGroups,
    List<EntryPoint> entries,
    List<PipelineConstant> overrides,
    List<String> requiredFeatures,
    List<Limit> requiredLimits,
    List<Glsl.CombinedSampler> glslSamplers,
    Glsl.@Nullable Target glslTarget) {
  /** The version of the format that this library reads and writes. */
  public static final int VERSION = 1;

  /**
   * The least value that a device limit must have.
   *
   * @param name WebGPU's name, such as {@code maxStorageBuffersPerShaderStage}
   * @param value what the shader needs
   */
  public record Limit(String name, int value) {}

  /** Returns every binding, by group and then by binding number. */
  public List<BindEntry> bindings() {
    return bindGroups.stream().flatMap(group -> group.entries().stream()).toList();
  }

  /** Returns the binding with this name in the emitted code, or else in Java. */
  public BindEntry binding(String name) {
    List<BindEntry> all = bindings();
    return all.stream()
        .filter(binding -> binding.name().equals(name))
        .findFirst()
        .or(() -> all.stream().filter(binding -> name.equals(binding.javaName())).findFirst())
        .orElseThrow(() -> missing("binding", name, all.stream().map(BindEntry::name).toList()));
  }

  /** Returns the binding that the compiler added for this role, if it added one. */
  public Optional<BindEntry> binding(Role role) {
    for (GroupLayout group : bindGroups) {
      for (BindEntry binding : group.entries()) {
        if (binding.role() == role) {
          return Optional.of(binding);
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the entry point with this name in the emitted code, or else in Java. */
  public EntryPoint entry(String name) {
    return entries.stream()
        .filter(entry -> entry.name().equals(name))
        .findFirst()
        .or(() -> entries.stream().filter(entry -> entry.javaName().equals(name)).findFirst())
        .orElseThrow(() -> missing("entry", name, entries.stream().map(EntryPoint::name).toList()));
  }

  private NoSuchElementException missing(String what, String wanted, List<String> known) {
    return new NoSuchElementException(
        name + " has no " + what + " " + wanted + "; it has " + known);
  }
}
