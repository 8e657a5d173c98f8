package dev.shadegrown.processor.ir;

/** The identity of a loop, switch or block that jumps name. */
public final class Label {
  private final String name;

  /** Makes a label; {@code name} is the Java label, or a word for a flag that leaves it. */
  public Label(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }
}
