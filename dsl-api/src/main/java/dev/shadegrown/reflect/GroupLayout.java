package dev.shadegrown.reflect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One bind group of a shader.
 *
 * @param group its number
 * @param name for a shared group, the simple name of its {@code @BindGroup} record
 * @param javaType for a shared group, that record's binary name; equal names mean equal layouts
 * @param javaName for a shared group, the shader's component that holds it
 * @param entries its bindings, in ascending order
 */
public record GroupLayout(
    int group,
    @Nullable String name,
    @Nullable String javaType,
    @Nullable String javaName,
    List<BindEntry> entries) {}
