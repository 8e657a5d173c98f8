package dev.shadegrown.generator;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.generator.ReflectionModel.Component;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The code that takes reflection's records apart and puts them together, so that only the records
 * list their components. Java's reflection would do, but costs a new JVM a generated class for each
 * constructor and accessor.
 */
final class ReflectionCode {
  static final String PACKAGE = "dev.shadegrown.generated";

  private static final ClassName ENCODED = ClassName.get(PACKAGE, "Encoded");

  private ReflectionCode() {}

  static TypeSpec reader(ReflectionModel model) {
    CodeBlock.Builder cases = CodeBlock.builder().add("return switch (kind) {\n").indent();
    model.records.forEach(
        (type, components) ->
            cases.add(
                "case $S -> new $T($L);\n",
                type.simpleName(),
                type,
                join(components, component -> read(model, component))));
    cases.add("default -> throw $T.mismatch();\n", ENCODED).unindent().add("};\n");
    return utility("RecordReader")
        .addMethod(
            MethodSpec.methodBuilder("read")
                .addModifiers(STATIC)
                .returns(Object.class)
                .addParameter(String.class, "kind")
                .addParameter(ENCODED, "text")
                .addCode(cases.build())
                .build())
        .build();
  }

  private static CodeBlock read(ReflectionModel model, Component component) {
    ClassName constants = model.enums.get(component.type());
    String method =
        switch (component.type()) {
          case "int", "Integer" -> "number";
          case "boolean" -> "flag";
          case "String" -> "string";
          default -> constants == null ? "record" : "constant";
        };
    return CodeBlock.of(
        "$Ltext.$L$L($L)",
        component.nullable() ? "text.absent() ? null : " : "",
        method,
        component.list() ? "s" : "",
        constants == null ? "" : CodeBlock.of("$T.values()", constants));
  }

  static TypeSpec components(ReflectionModel model) {
    return utility("RecordComponents")
        .addJavadoc("Takes reflection's records apart, for the compiler to write them.\n")
        .addModifiers(PUBLIC)
        .addMethod(each(model, "names", String[].class, part -> CodeBlock.of("$S", part.name())))
        .addMethod(
            each(model, "values", Object[].class, part -> CodeBlock.of("r.$L()", part.name())))
        .build();
  }

  private static MethodSpec each(
      ReflectionModel model, String name, Class<?> array, Function<Component, CodeBlock> element) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addJavadoc("Returns the $L of a record's components, in order.\n", name)
            .addModifiers(PUBLIC, STATIC)
            .returns(array)
            .addParameter(Record.class, "record");
    for (Map.Entry<ClassName, List<Component>> type : model.records.entrySet()) {
      method
          .beginControlFlow(
              "if (record instanceof $T$L)", type.getKey(), name.equals("values") ? " r" : "")
          .addStatement("return new $T {$L}", array, join(type.getValue(), element))
          .endControlFlow();
    }
    return method
        .addStatement(
            "throw new $T($S + record)", IllegalArgumentException.class, "not reflection: ")
        .build();
  }

  private static CodeBlock join(List<Component> components, Function<Component, CodeBlock> code) {
    return components.stream().map(code).collect(CodeBlock.joining(",$W"));
  }

  private static TypeSpec.Builder utility(String name) {
    return TypeSpec.classBuilder(name)
        .addModifiers(FINAL)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
  }
}
