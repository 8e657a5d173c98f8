package dev.shadegrown.processor;

import dev.shadegrown.processor.diagnostic.Tag;

/** What can go wrong around the stages. */
enum BuildTag implements Tag {
  OUTPUT(
      "A generated file cannot be written, as when a class of that name exists.",
      "Rename that class or the shader, or free the output directory."),
  INTERNAL(
      "The compiler failed on code that it should have translated or refused.",
      "Report it with the shader's source; `-Ashadegrown.trace` adds the stack trace.");

  private final String summary;
  private final String fix;

  BuildTag(String summary, String fix) {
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
