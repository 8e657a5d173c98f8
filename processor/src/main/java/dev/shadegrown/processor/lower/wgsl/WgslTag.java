package dev.shadegrown.processor.lower.wgsl;

import dev.shadegrown.processor.diagnostic.Tag;

/** What lowering to WGSL refuses. */
public enum WgslTag implements Tag {
  SHADER_LIMIT(
      "code or a type that is nested deeper, or is larger, than WGSL compilers take",
      "split the method, or move the data into a buffer");

  private final String summary;
  private final String fix;

  WgslTag(String summary, String fix) {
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
