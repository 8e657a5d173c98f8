package dev.shadegrown.processor.layout;

import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Tag;

/** What the interface stage refuses. */
public enum InterfaceTag implements Tag {
  @Explained(
      what = "Two bindings or groups pinned to one number.",
      fix = "Change or remove a @Group or @Binding.")
  SLOT,
  @Explained(
      what = "An @Offset or @Size that no GPU layout can have.",
      fix = "Use the nearest value that the message names.")
  PIN,
  @Explained(
      what = "An array with no length, anywhere but at the end of a storage buffer.",
      fix = "Give it a @Length.")
  ARRAY_LENGTH,
  @Explained(what = "An atomic outside a storage buffer.", fix = "Mark the component @Storage.")
  ATOMIC_SPACE,
  @Explained(
      what = "A stage that reaches a binding which its shared group hides from it.",
      fix = "Widen the @Visibility.")
  VISIBILITY,
  @Explained(
      what = "A use of a binding that its declared layout does not allow.",
      fix = "Change the declaration as the message says.")
  GROUP_MISMATCH,
  @Explained(
      what = "A vertex entry that reaches a writable binding.",
      fix = "Use two shaders that share the resource.")
  VERTEX_WRITE,
  @Explained(
      what = "A value that cannot enter or leave an entry, or two at one location.",
      fix = "Use scalars and vectors, each at its own location.")
  PORT,
  @Explained(
      what = "A @Format that does not hold its attribute's type.",
      fix = "Pick a format of the same kind, with enough channels.")
  VERTEX_FORMAT,
  @Explained(
      what = "A fragment input that no vertex entry gives.",
      fix = "Take the vertex entry's result, or use the same names and types.")
  VARYING,
  @Explained(
      what = "A shader that needs more than WebGPU's default limits.",
      fix = "Use less, or mark the shader @RaisedLimits.")
  LIMIT
}
