package dev.shadegrown.processor.emit.java;

import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Reflection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Generates {@code NameShader}, which holds a shader's code and reflection. */
public final class ShaderClass {
  private ShaderClass() {}

  /**
   * Generates the class.
   *
   * @param glsl each GLSL text, by the name of its file
   * @param libraries the carriers to name, which build tools follow and the JVM never loads
   */
  public static JavaFile generate(
      JavaName java,
      String wgsl,
      Map<String, String> glsl,
      Reflection reflection,
      List<String> libraries) {
    List<String> sources = new ArrayList<>();
    for (EntryPoint entry : reflection.entries()) {
      Glsl.Form form = entry.glsl();
      String text = form == null || form.file() == null ? null : glsl.get(form.file());
      if (text != null) {
        sources.add(Literals.constant(entry.javaName()) + ", " + Literals.string(text));
      }
    }
    JavaClass type =
        new JavaClass(
            "The code and the reflection of {@code " + java.simple() + "}.",
            "public final class",
            java.flat() + "Shader");
    String string = JavaTypes.named(String.class);
    // The call keeps javac from copying the text into classes that would then go stale.
    type.constant(
        "The WGSL module, with all the entries.",
        "public",
        string,
        "WGSL",
        Literals.string(wgsl) + ".intern()");
    type.constant(
        "The GLSL of each entry that has any, by the name of its method.",
        "public",
        JavaTypes.named(Map.class) + "<" + string + ", " + string + ">",
        "GLSL",
        Encoder.READER + ".texts" + Literals.arguments("", sources));
    type.constant(
        "What a host needs to bind it.",
        "public",
        JavaTypes.named(Reflection.class),
        "REFLECTION",
        Encoder.READER + ".reflection(" + new Encoder().value(reflection).literal() + ")");
    type.noInstances();
    if (!libraries.isEmpty()) {
      String objects = JavaTypes.named(Object.class) + "[]";
      type.method(
          "Makes build tools compile the shader again when one of these changes.",
          "private static " + objects + " libraries()",
          List.of(
              "return new " + objects + " {" + String.join(".class, ", libraries) + ".class};"));
    }
    return type.file(java.packageName());
  }
}
