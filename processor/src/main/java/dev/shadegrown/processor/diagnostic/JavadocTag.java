package dev.shadegrown.processor.diagnostic;

/** Diagnostics about a declaration's Javadoc, which are printed in the comment itself. */
public enum JavadocTag implements Tag {
  @Explained(
      what = "A warning, from the export and `preview`: a default or a range that cannot be used.",
      fix = "Write it as in `from 0 to 4; default 1.5`.")
  JAVADOC_HINT
}
