package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Tag;

/** What lowering to GLSL refuses. */
public enum GlslTag implements Tag {
  @Explained(
      what = "An entry that has no form in the GLSL dialect that the build demands",
      fix = "Do without the feature, or let -Ashadegrown.glsl choose with es or desktop")
  GLSL_DIALECT
}
