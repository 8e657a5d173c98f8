package dev.shadegrown.runtime.render;

import dev.shadegrown.runtime.resource.FormatInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a render pipeline or a bundle must know of a pass. */
record TargetFormats(
    List<FormatInfo> colors, @Nullable FormatInfo depth, int samples, boolean depthReadOnly) {}
