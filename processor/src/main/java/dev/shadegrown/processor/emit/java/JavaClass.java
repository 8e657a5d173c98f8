package dev.shadegrown.processor.emit.java;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A generated class in the making. Its code is text, in which {@link JavaTypes} spells the classes.
 * An empty {@code doc} leaves a member without Javadoc.
 */
public final class JavaClass {
  /** For a class that names the user's types, whatever javac would say of such a use. */
  public static final String QUIET =
      "@SuppressWarnings({\"auxiliaryclass\", \"deprecation\", \"exports\", \"removal\"})\n";

  private final String name;
  private final String doc;
  private final String modifiers;
  private String base = "";
  private final StringBuilder fields = new StringBuilder();
  private final StringBuilder methods = new StringBuilder();
  private final Set<String> nested = new HashSet<>();

  /** Starts a class; {@code modifiers} is all that precedes its name. */
  public JavaClass(String doc, String modifiers, String name) {
    this.name = name;
    this.doc = doc;
    this.modifiers = modifiers;
  }

  public String name() {
    return name;
  }

  /** Sets the superclass. */
  public void extend(String superclass) {
    base = " extends " + superclass;
  }

  /** Adds a static final field; {@code access} is its first modifier. */
  public void constant(String doc, String access, String type, String field, String value) {
    startMember(fields, doc);
    fields.append(access).append(" static final ").append(type).append(' ').append(field);
    fields.append(" = ").append(value).append(";\n");
  }

  /** Adds a method or a constructor. */
  public void method(String doc, String header, List<String> lines) {
    startMember(methods, doc);
    methods.append(header).append(" {\n");
    for (String line : lines) {
      methods.append("    ").append(line).append('\n');
    }
    methods.append("  }\n");
  }

  /** Adds the constructor of a class that has no instances. */
  public void noInstances() {
    startMember(methods, "");
    methods.append("private ").append(name).append("() {}\n");
  }

  /** Adds a finished class as a member. */
  public void nest(JavaClass inner) {
    nested.add(inner.name);
    methods.append('\n');
    for (String line : inner.code().split("\n")) {
      methods.append(line.isEmpty() ? "" : "  ").append(line).append('\n');
    }
  }

  /** The file of this class. */
  public JavaFile file(String packageName) {
    return JavaFile.of(packageName, name, nested, code());
  }

  private String code() {
    return "/** " + doc + " */\n" + modifiers + " " + name + base + " {" + fields + methods + "}\n";
  }

  private static void startMember(StringBuilder members, String doc) {
    members.append("\n  ");
    if (!doc.isEmpty()) {
      members.append("/** ").append(doc).append(" */\n  ");
    }
  }
}
