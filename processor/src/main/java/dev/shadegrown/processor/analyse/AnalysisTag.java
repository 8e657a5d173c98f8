package dev.shadegrown.processor.analyse;

import dev.shadegrown.processor.diagnostic.Tag;

/** What the analyses refuse. */
public enum AnalysisTag implements Tag {
  WRONG_STAGE(
      "An entry reaches a built-in that its stage lacks, such as `sample` in a compute entry.",
      "Use the form that works in every stage (`sampleLevel`), or move the call."),
  PRINT_STAGE(
      "A vertex or fragment entry prints.",
      "Print from a compute entry, or write the value as a colour."),
  TEXEL_TYPE(
      "A texture method's vector type is not the texture's, as when an integer texture is sampled.",
      "Use the method for that texel type."),
  INDEX_WORKGROUP(
      "An `@Index` entry uses a barrier, a subgroup function or workgroup memory.",
      "Take `@GlobalId` and `@LocalId`, and dispatch by workgroups."),
  UNIFORMITY(
      "A barrier, a derivative, `sample` or a subgroup function runs where invocations may have"
          + " taken different paths.",
      "Move the call out of the branch, or use `sampleLevel`.");

  private final String summary;
  private final String fix;

  AnalysisTag(String summary, String fix) {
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
