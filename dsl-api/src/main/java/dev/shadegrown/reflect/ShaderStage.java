package dev.shadegrown.reflect;

/** A pipeline stage, in the order in which reflection lists them. */
public enum ShaderStage {
  VERTEX,
  FRAGMENT,
  COMPUTE;

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
