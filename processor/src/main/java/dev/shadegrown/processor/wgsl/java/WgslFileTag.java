package dev.shadegrown.processor.wgsl.java;

import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Tag;

/** What is refused of WGSL that a user wrote. */
public enum WgslFileTag implements Tag {
  @Explained(
      what =
          "A WGSL file that is missing or malformed, or that declares what Java has no type for.",
      fix = "Put the file beside the source, and mend the line that the message quotes.")
  WGSL_FILE,
  @Explained(
      what = "A component, a member or a method that differs from its WGSL.",
      fix = "Write what the message gives, or run `./shadegrown import` again.")
  WGSL_MISMATCH,
  @Explained(
      what = "`@Raw` WGSL with a syntax error or an unknown name.",
      fix = "Use the method's parameters, the shader's bindings and WGSL's built-ins.")
  RAW_CODE
}
