package dev.shadegrown.processor.layout;

import dev.shadegrown.processor.diagnostic.Tag;

/** What the interface stage refuses. */
public enum InterfaceTag implements Tag {
  SLOT("Two bindings or groups pinned to one number.", "Change or remove a @Group or @Binding."),
  PIN(
      "An @Offset or @Size that no GPU layout can have.",
      "Use the nearest value that the message names."),
  ARRAY_LENGTH(
      "An array with no length, anywhere but at the end of a storage buffer.",
      "Give it a @Length."),
  ATOMIC_SPACE("An atomic outside a storage buffer.", "Mark the component @Storage."),
  VISIBILITY(
      "A stage that reaches a binding which its shared group hides from it.",
      "Widen the @Visibility."),
  GROUP_MISMATCH(
      "A use of a binding that its declared layout does not allow.",
      "Change the declaration as the message says."),
  VERTEX_WRITE(
      "A vertex entry that reaches a writable binding.",
      "Use two shaders that share the resource."),
  PORT(
      "A value that cannot enter or leave an entry, or two at one location.",
      "Use scalars and vectors, each at its own location."),
  VERTEX_FORMAT(
      "A @Format that does not hold its attribute's type.",
      "Pick a format of the same kind, with enough channels."),
  VARYING(
      "A fragment input that no vertex entry gives.",
      "Take the vertex entry's result, or use the same names and types."),
  LIMIT(
      "A shader that needs more than WebGPU's default limits.",
      "Use less, or mark the shader @RaisedLimits.");

  private final String summary;
  private final String fix;

  InterfaceTag(String summary, String fix) {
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
