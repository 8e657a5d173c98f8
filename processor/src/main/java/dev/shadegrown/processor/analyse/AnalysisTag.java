package dev.shadegrown.processor.analyse;

import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Tag;

/** What the analyses refuse. */
public enum AnalysisTag implements Tag {
  @Explained(
      what =
          "An entry reaches a built-in that its stage lacks, such as `sample` in a compute entry.",
      fix = "Use the form that works in every stage (`sampleLevel`), or move the call.")
  WRONG_STAGE,
  @Explained(
      what = "A vertex entry prints.",
      fix = "Pass the value to the fragment entry, and print it there.")
  PRINT_STAGE,
  @Explained(
      what =
          "A texture method's vector type is not the texture's, as when an integer texture is"
              + " sampled.",
      fix = "Use the method for that texel type.")
  TEXEL_TYPE,
  @Explained(
      what = "An `@Index` entry uses a barrier, a subgroup function or workgroup memory.",
      fix = "Take `@GlobalId` and `@LocalId`, and dispatch by workgroups.")
  INDEX_WORKGROUP,
  @Explained(
      what =
          "A barrier, a derivative, `sample` or a subgroup function runs where invocations may have"
              + " taken different paths.",
      fix = "Move the call out of the branch, or use `sampleLevel`.")
  UNIFORMITY,
  @Explained(
      what =
          "One item is certain to read a slot that another writes, or to store a different value in"
              + " it.",
      fix = "Write to a second array, or [accumulate](shared-slots.md) with `+=` or `Math.max`.")
  RACE,
  @Explained(
      what =
          "Invocations share the minimum or maximum of a `long` or a `double` outside the runtime's"
              + " compute entries, or a sum of doubles in a render stage.",
      fix =
          "Accumulate a `float`, an `int` or the sum of a `long`, or run it as a compute entry in"
              + " Java.")
  WIDE_ACCUMULATION
}
