package dev.shadegrown.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a render pipeline or a bundle must know of a pass. The renderer keeps one of each. */
record TargetFormats(
    List<GpuFormat<?>> colors, @Nullable GpuFormat<?> depth, int samples, boolean depthReadOnly) {}
