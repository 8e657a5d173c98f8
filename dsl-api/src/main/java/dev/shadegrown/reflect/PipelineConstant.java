package dev.shadegrown.reflect;

import org.jspecify.annotations.Nullable;

/**
 * A WGSL {@code override}, which the host sets by name when it makes a pipeline.
 *
 * @param name its name in the emitted code
 * @param id its {@code @id} in a WGSL file, by which the host must then set it
 * @param javaName the {@code @Constant} component; null if it is generated
 * @param type a scalar or an enum
 * @param role what a generated override is for
 * @param glslMacro the macro that a GL host defines to set it
 */
public record PipelineConstant(
    String name,
    @Nullable Integer id,
    @Nullable String javaName,
    TypeLayout type,
    @Nullable Role role,
    @Nullable String glslMacro) {}
