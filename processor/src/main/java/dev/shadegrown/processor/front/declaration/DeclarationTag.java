package dev.shadegrown.processor.front.declaration;

import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Tag;

/** What is refused in a shader's declarations. */
public enum DeclarationTag implements Tag {
  @Explained(
      what = "A type that a GPU cannot hold.",
      fix = "Use numbers, vectors, matrices, enums, arrays, and records or classes of them.")
  DATA_TYPE,
  @Explained(
      what = "An annotation where it has no meaning, or with a value that it cannot have.",
      fix = "Remove or move it as the message says.")
  ANNOTATION,
  @Explained(
      what = "A @Shader or @BindGroup that is not a concrete class with final fields.",
      fix = "Make it a record.")
  SHADER_CLASS,
  @Explained(
      what = "An entry method whose signature its stage cannot have.",
      fix = "Annotate each parameter with what it receives.")
  ENTRY,
  @Explained(
      what = "A type that cannot be copied faithfully between Java and a buffer.",
      fix = "Use plain fields, primitive arrays and static classes.")
  HOST_DATA;
}
