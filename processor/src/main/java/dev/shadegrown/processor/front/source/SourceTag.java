package dev.shadegrown.processor.front.source;

import dev.shadegrown.processor.diagnostic.Tag;

/** What can go wrong before any shader code is read. */
public enum SourceTag implements Tag {
  JAVAC(
      "Code that a shader reaches does not compile as Java.",
      "Mend the Java error, which follows in javac's own words."),
  CLASS_FILE_ONLY(
      "The build handed over a shader as a class file, without its source.",
      "Compile it from its `.java` file."),
  LOCAL_SHADER(
      "A `@Shader` is declared inside a method.", "Make it a top-level or a member class."),
  LIBRARY_FORMAT(
      "A library was built by a newer Shadegrown, whose format this one cannot read.",
      "Upgrade shadegrown-processor.");

  private final String summary;
  private final String fix;

  SourceTag(String summary, String fix) {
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
