package dev.shadegrown.processor.front.declaration;

import dev.shadegrown.processor.diagnostic.Tag;

/** What is refused in a shader's declarations. */
public enum DeclarationTag implements Tag {
  DATA_TYPE(
      "A type that a GPU cannot hold.",
      "Use numbers, vectors, matrices, enums, arrays, and records or classes of them."),
  ANNOTATION(
      "An annotation where it has no meaning, or with a value that it cannot have.",
      "Remove or move it as the message says."),
  SHADER_CLASS(
      "A @Shader or @BindGroup that is not a concrete class with final fields.",
      "Make it a record."),
  ENTRY(
      "An entry method whose signature its stage cannot have.",
      "Annotate each parameter with what it receives."),
  HOST_DATA(
      "A type that cannot be copied faithfully between Java and a buffer.",
      "Use plain fields, primitive arrays and static classes.");

  private final String summary;
  private final String fix;

  DeclarationTag(String summary, String fix) {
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
