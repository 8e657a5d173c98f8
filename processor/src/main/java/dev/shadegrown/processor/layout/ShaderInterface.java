package dev.shadegrown.processor.layout;

import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Reflection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a host can see of one variant of a shader. {@code InterfaceBuilder} makes it.
 *
 * @param slots by group, then by binding
 * @param params null if the shader has no plain value
 * @param overrides each {@code OVERRIDE} and its emitted name: the user's, then the generated one
 * @param entries in declaration order
 * @param features WebGPU's names of the device features that it needs
 * @param limits those that it needs above WebGPU's defaults
 * @param combinedSamplers GLSL's uniform for each texture with each sampler, or with none
 * @param glslTarget GLSL's uniforms that describe the render target
 * @param sharedNames the names that both targets declare: bindings, overrides and entries
 * @param glslNames those that only GLSL declares: blocks, loose uniforms, samplers and ports
 */
public record ShaderInterface(
    ShaderDecl decl,
    Variant variant,
    List<BindingSlot> slots,
    @Nullable Params params,
    Generated generated,
    Map<Variable, String> overrides,
    List<EntryInterface> entries,
    List<String> features,
    List<Reflection.Limit> limits,
    List<Glsl.CombinedSampler> combinedSamplers,
    Glsl.Target glslTarget,
    Set<String> sharedNames,
    Set<String> glslNames) {
  /** The slot of a {@code BINDING} as it was declared or generated. */
  public BindingSlot slot(Variable variable) {
    return Lists.first(
        slots, slot -> slot.variable().equals(variable) || slot.declared().equals(variable));
  }

  /** The interface of an entry. */
  public EntryInterface entry(ShaderDecl.Entry entry) {
    return Lists.first(entries, it -> it.decl().name().equals(entry.name()));
  }

  /** The GLSL uniform for a texture's slot with a sampler's slot, or with no sampler. */
  public Glsl.CombinedSampler combinedSampler(BindingSlot texture, @Nullable BindingSlot sampler) {
    return Lists.first(
        combinedSamplers,
        pair ->
            pair.texture().equals(texture.name())
                && (sampler == null || sampler.name().equals(pair.sampler())));
  }
}
