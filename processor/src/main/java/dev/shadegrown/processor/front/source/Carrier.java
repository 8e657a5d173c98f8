package dev.shadegrown.processor.front.source;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.processor.ir.Lists;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * A generated class that takes a library's source to other compilations. The text is held in
 * constants, since build tools recompile a class's users when those change, but not for a resource.
 *
 * @param name the carrier's qualified name
 * @param format the version of this encoding; {@code FORMAT}, {@code FILE} and {@code CLASSES} keep
 *     their meaning in every version
 * @param classes the file's top-level classes
 */
record Carrier(String name, int format, String file, List<String> classes, String text) {
  static final int FORMAT = 1;

  private static final String SUFFIX = "_ShaderSource";

  /** A constant holds 65,535 bytes, and a char takes at most three. */
  private static final int CHUNK = 20_000;

  boolean readable() {
    return format <= FORMAT;
  }

  /** Whether a top-level class's file travels with it. */
  static boolean wanted(TypeElement type) {
    boolean sharedGroup =
        Annotations.has(type, "BindGroup") && type.getModifiers().contains(Modifier.PUBLIC);
    return sharedGroup || holdsLibrary(type);
  }

  private static boolean holdsLibrary(TypeElement type) {
    return Annotations.has(type, "ShaderLibrary")
        || Lists.any(ElementFilter.typesIn(type.getEnclosedElements()), Carrier::holdsLibrary);
  }

  /** Reads the class of this name, if it is a carrier that its library still wants. */
  static @Nullable Carrier read(Elements elements, String name) {
    if (!name.endsWith(SUFFIX)) {
      return null;
    }
    TypeElement carrier = elements.getTypeElement(name);
    TypeElement library =
        elements.getTypeElement(name.substring(0, name.length() - SUFFIX.length()));
    if (carrier == null || library == null || !wanted(library)) {
      return null;
    }
    Map<String, Object> constants = new HashMap<>();
    for (VariableElement field : ElementFilter.fieldsIn(carrier.getEnclosedElements())) {
      constants.put(field.getSimpleName().toString(), field.getConstantValue());
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; constants.get("TEXT_" + i) instanceof String chunk; i++) {
      text.append(chunk);
    }
    return constants.get("FORMAT") instanceof Integer format
            && constants.get("FILE") instanceof String file
            && constants.get("CLASSES") instanceof String classes
        ? new Carrier(name, format, file, List.of(classes.split(" ", -1)), text.toString())
        : null;
  }

  /** The carrier of {@code source}, named after {@code library}. */
  static JavaFile write(
      Elements elements, TypeElement library, SourceFile source, List<String> classes) {
    Map<String, Object> constants = new LinkedHashMap<>();
    constants.put("FORMAT", FORMAT);
    constants.put("FILE", source.fileName());
    constants.put("CLASSES", String.join(" ", classes));
    String text = source.text().replace("\r\n", "\n").replace('\r', '\n');
    for (int at = 0; at < text.length(); at += CHUNK) {
      constants.put("TEXT_" + at / CHUNK, text.substring(at, Math.min(text.length(), at + CHUNK)));
    }
    TypeSpec.Builder type =
        TypeSpec.classBuilder(library.getSimpleName() + SUFFIX)
            .addJavadoc("The source of $L, for shaders elsewhere.\n", library.getSimpleName())
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addOriginatingElement(library)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    constants.forEach(
        (name, value) ->
            type.addField(
                FieldSpec.builder(value instanceof String ? String.class : int.class, name)
                    .addJavadoc("For the Shadegrown compiler.\n")
                    .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                    .initializer("$L", elements.getConstantExpression(value))
                    .build()));
    return JavaFile.builder(source.packageName(), type.build()).build();
  }
}
