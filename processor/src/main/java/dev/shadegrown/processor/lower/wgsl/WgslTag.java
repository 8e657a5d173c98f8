package dev.shadegrown.processor.lower.wgsl;

import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Tag;

/** What lowering to WGSL refuses. */
public enum WgslTag implements Tag {
  @Explained(
      what = "Code or a type that is nested deeper, or is larger, than WGSL compilers take",
      fix = "Split the method, or move the data into a buffer")
  SHADER_LIMIT
}
