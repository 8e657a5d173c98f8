package dev.shadegrown.processor.ir;

import java.util.List;

/**
 * A Java class, as generated code spells it.
 *
 * @param simpleNames the enclosing classes' names, then its own
 * @param arguments type arguments; scalars stand for their boxes
 * @param nameable whether a generated class of its package may name it
 */
public record JavaName(
    String packageName, List<String> simpleNames, List<Type> arguments, boolean nameable) {
  /** The class's own name. */
  public String simple() {
    return simpleNames.get(simpleNames.size() - 1);
  }

  /** The name that source code uses. */
  public String canonical() {
    return qualify(String.join(".", simpleNames));
  }

  /** The name that class loaders use. */
  public String binary() {
    return qualify(String.join("$", simpleNames));
  }

  /** {@code Outer_Inner}: the stem of what is generated for the class. */
  public String flat() {
    return String.join("_", simpleNames);
  }

  private String qualify(String name) {
    return packageName.isEmpty() ? name : packageName + "." + name;
  }
}
