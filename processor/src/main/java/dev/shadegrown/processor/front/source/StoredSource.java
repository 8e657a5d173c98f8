package dev.shadegrown.processor.front.source;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.internal.StaleCode;
import dev.shadegrown.processor.ir.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/**
 * A generated class that takes a library's source to other compilations. The text is held in
 * constants, since build tools recompile a class's users when those change, but not for a resource.
 * Format 1 holds the whole file, and format 2 a {@link SourceExcerpt}.
 *
 * @param name the generated class's qualified name
 * @param format the version of this encoding; {@code FORMAT}, {@code FILE} and {@code CLASSES} keep
 *     their meaning in every version
 * @param classes the file's top-level classes that the text declares
 * @param restored the text, with the string constants that it leaves to the class files
 * @param members the simple names of what the class files declare, by their class's qualified name
 * @param wgsl the text of each WGSL file that its classes name, by that name
 */
record StoredSource(
    String name,
    int format,
    String file,
    List<String> classes,
    String text,
    String restored,
    Map<String, Set<String>> members,
    Map<String, String> wgsl) {
  static final int FORMAT = 2;

  private static final String SUFFIX = StaleCode.LIBRARY_SUFFIX;

  /** A constant holds 65,535 bytes, and a char takes at most three. */
  private static final int CHUNK = 20_000;

  boolean readable() {
    return format <= FORMAT;
  }

  /** Whether other compilations need the shader code in a top-level class's file. */
  static boolean wanted(TypeElement type) {
    return isSharedGroup(type) || holdsLibrary(type);
  }

  /** Whether a class offers its members to the shaders of other compilations. */
  static boolean isMarked(TypeElement type) {
    return isSharedGroup(type) || Annotations.has(type, "ShaderLibrary");
  }

  private static boolean isSharedGroup(TypeElement type) {
    return Annotations.has(type, "BindGroup") && type.getModifiers().contains(Modifier.PUBLIC);
  }

  private static boolean holdsLibrary(TypeElement type) {
    return Annotations.has(type, "ShaderLibrary")
        || Lists.any(ElementFilter.typesIn(type.getEnclosedElements()), StoredSource::holdsLibrary);
  }

  /** Whether a name that javac missed in {@code user}, at a location in its words, is a member. */
  boolean omits(String member, String location, SourceFile user) {
    return Lists.any(
        members.entrySet(),
        type ->
            type.getValue().contains(member)
                && (location.contains(type.getKey())
                    || user.text().contains("import static " + type.getKey() + ".")));
  }

  /** Reads the class of this name, if it is a stored source that its library still wants. */
  static @Nullable StoredSource read(Elements elements, String name) {
    if (!name.endsWith(SUFFIX)) {
      return null;
    }
    TypeElement stored = elements.getTypeElement(name);
    TypeElement library =
        elements.getTypeElement(name.substring(0, name.length() - SUFFIX.length()));
    if (stored == null || library == null || !wanted(library)) {
      return null;
    }
    Map<String, Object> constants = new HashMap<>();
    for (VariableElement field : ElementFilter.fieldsIn(stored.getEnclosedElements())) {
      constants.put(field.getSimpleName().toString(), field.getConstantValue());
    }
    Map<String, String> wgsl = new HashMap<>();
    for (int i = 0; constants.get("WGSL_" + i) instanceof String wgslFile; i++) {
      wgsl.put(wgslFile, joined(constants, "WGSL_" + i + "_"));
    }
    if (!(constants.get("FORMAT") instanceof Integer format
        && constants.get("FILE") instanceof String file
        && constants.get("CLASSES") instanceof String classes)) {
      return null;
    }
    Map<String, Set<String>> members = new HashMap<>();
    String whole = joined(constants, "TEXT_");
    String restored = format == FORMAT ? restore(elements, whole, members) : whole;
    return new StoredSource(
        name, format, file, List.of(classes.split(" ", -1)), whole, restored, members, wgsl);
  }

  private static String joined(Map<String, Object> constants, String prefix) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; constants.get(prefix + i) instanceof String chunk; i++) {
      text.append(chunk);
    }
    return text.toString();
  }

  private static void split(String text, String prefix, Map<String, Object> constants) {
    for (int at = 0; at < text.length(); at += CHUNK) {
      constants.put(prefix + at / CHUNK, text.substring(at, Math.min(text.length(), at + CHUNK)));
    }
  }

  /** Puts the string constants that a class lacks in place of the marker at its end. */
  private static String restore(Elements elements, String text, Map<String, Set<String>> members) {
    StringBuilder restored = new StringBuilder();
    int at = 0;
    for (int start; (start = text.indexOf(SourceExcerpt.MARKER, at)) >= 0; ) {
      restored.append(text, at, start);
      at = text.indexOf("*/", start) + 2;
      List<String> words =
          List.of(text.substring(start + SourceExcerpt.MARKER.length(), at - 2).split(" ", -1));
      TypeElement type = elements.getTypeElement(words.get(0));
      Set<String> names = new HashSet<>();
      members.put(words.get(0), names);
      for (Element member : type == null ? List.<Element>of() : type.getEnclosedElements()) {
        String name = member.getSimpleName().toString();
        names.add(name);
        if (member instanceof VariableElement field
            && field.getConstantValue() instanceof String value
            && field.getModifiers().contains(Modifier.STATIC)
            && !field.getModifiers().contains(Modifier.PRIVATE)
            && words.lastIndexOf(name) < 1) {
          restored.append("public static final java.lang.String ").append(name).append(" = ");
          restored.append(CodeBlock.of("$S", value).toString().replace("\n", "")).append(';');
        }
      }
    }
    return restored.append(text, at, text.length()).toString();
  }

  /** The class that stores the text of a library's file, which declares {@code classes}. */
  static JavaFile write(
      Elements elements,
      TypeElement library,
      SourceFile source,
      List<String> classes,
      String text,
      Map<String, String> wgsl) {
    Map<String, Object> constants = new LinkedHashMap<>();
    constants.put("FORMAT", FORMAT);
    constants.put("FILE", source.fileName());
    constants.put("CLASSES", String.join(" ", classes));
    split(text, "TEXT_", constants);
    int number = 0;
    for (Map.Entry<String, String> file : wgsl.entrySet()) {
      constants.put("WGSL_" + number, file.getKey());
      split(file.getValue(), "WGSL_" + number++ + "_", constants);
    }
    TypeSpec.Builder type =
        TypeSpec.classBuilder(library.getSimpleName() + SUFFIX)
            .addJavadoc("The shader code of $L, for shaders elsewhere.\n", library.getSimpleName())
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    constants.forEach(
        (name, value) ->
            type.addField(
                FieldSpec.builder(value instanceof String ? String.class : int.class, name)
                    .addJavadoc("For the Shadegrown compiler.\n")
                    .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                    .initializer("$L", elements.getConstantExpression(value))
                    .build()));
    return JavaFile.builder(source.packageName(), type.build())
        .addFileComment("Generated by Shadegrown. Do not edit.")
        .build();
  }
}
