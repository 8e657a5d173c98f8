package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.lower.target.TargetModule;
import org.jspecify.annotations.Nullable;

/**
 * The GLSL of one entry. It has a dialect and a module, or neither.
 *
 * @param reason why it has no GLSL, or why it is not in the first dialect asked for
 */
public record GlslEntry(
    ShaderDecl.Entry entry,
    @Nullable Dialect dialect,
    @Nullable TargetModule module,
    @Nullable String reason) {}
