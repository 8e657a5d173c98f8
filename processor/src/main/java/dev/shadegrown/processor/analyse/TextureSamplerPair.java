package dev.shadegrown.processor.analyse;

import dev.shadegrown.processor.ir.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A sampled texture with a sampler that it meets in a call, or none where it is loaded or sized.
 */
public record TextureSamplerPair(Variable texture, @Nullable Variable sampler) {}
