package dev.shadegrown.processor.emit.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Reflection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Generates {@code NameShader}, which holds a shader's code and reflection. */
public final class ShaderClass {
  private ShaderClass() {}

  /**
   * Starts the class.
   *
   * @param glsl each GLSL text, by the name of its file
   */
  public static TypeSpec.Builder generate(
      ShaderDecl decl, String wgsl, Map<String, String> glsl, Reflection reflection) {
    List<CodeBlock> sources = new ArrayList<>();
    for (EntryPoint entry : reflection.entries()) {
      Glsl.Form form = entry.glsl();
      String text = form == null || form.file() == null ? null : glsl.get(form.file());
      if (text != null) {
        sources.add(CodeBlock.of("\n$S, $L", entry.javaName(), JavaText.string(text)));
      }
    }

    TypeSpec.Builder type =
        JavaText.newClass(decl.java().flat() + "Shader")
            .addJavadoc("The code and the reflection of {@code $L}.\n", decl.java().simple())
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    return type.addField(
            constant(
                TypeName.get(String.class),
                "WGSL",
                "The WGSL module, with all the entries.",
                // The call keeps javac from copying the text into classes that would then go stale.
                CodeBlock.of("$L.intern()", JavaText.string(wgsl))))
        .addField(
            constant(
                ParameterizedTypeName.get(Map.class, String.class, String.class),
                "GLSL",
                "The GLSL of each entry that has any, by the name of its method.",
                CodeBlock.of("$L.texts($>$>$L$<$<)", Encoder.READER, CodeBlock.join(sources, ","))))
        .addField(
            constant(
                TypeName.get(Reflection.class),
                "REFLECTION",
                "What a host needs to bind it.",
                CodeBlock.of(
                    "$L.reflection($L)",
                    Encoder.READER,
                    new Encoder().value(reflection).literal())));
  }

  static FieldSpec constant(TypeName type, String name, String doc, CodeBlock value) {
    return FieldSpec.builder(type, name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc("$L\n", doc)
        .initializer(value)
        .build();
  }
}
