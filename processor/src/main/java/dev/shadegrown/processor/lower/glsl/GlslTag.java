package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.diagnostic.Tag;

/** What lowering to GLSL refuses. */
public enum GlslTag implements Tag {
  GLSL_DIALECT(
      "an entry that has no form in the GLSL dialect that the build demands",
      "do without the feature, or let -Ashadegrown.glsl choose with es or desktop");

  private final String summary;
  private final String fix;

  GlslTag(String summary, String fix) {
    this.summary = summary;
    this.fix = fix;
  }

  @Override
  public String summary() {
    return summary;
  }

  @Override
  public String fix() {
    return fix;
  }
}
