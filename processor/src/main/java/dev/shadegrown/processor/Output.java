package dev.shadegrown.processor;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.processor.emit.java.JavaText;
import dev.shadegrown.processor.ir.JavaName;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic.Kind;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Where what is generated for one class goes. Only for the compiler's own thread. */
record Output(ProcessingEnvironment environment, TypeElement origin) {
  private static final String FILE = "\"file\":";
  private static final Pattern GLSL_FILE =
      Pattern.compile(FILE + "\\s*\"([^\"/\\\\]+\\.(?:vert|frag|comp))\"");

  /** Writes a file beside the class, and returns where it is. */
  URI resource(String name, String text) throws IOException {
    return resource(
        environment.getElementUtils().getPackageOf(origin).getQualifiedName(), name, text);
  }

  URI resource(CharSequence packageName, String name, String text) throws IOException {
    FileObject file =
        environment
            .getFiler()
            .createResource(StandardLocation.CLASS_OUTPUT, packageName, name, origin);
    try (OutputStream out = file.openOutputStream()) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return file.toUri();
  }

  /** The file of this name among the classes, if there is one on disk. */
  @Nullable Path existing(String packageName, String name) {
    Path path = path(environment, packageName, name);
    return path != null && Files.isRegularFile(path) ? path : null;
  }

  /** Where a file among the classes is or would be, if that is on disk. */
  static @Nullable Path path(ProcessingEnvironment environment, String packageName, String name) {
    try {
      URI uri =
          environment
              .getFiler()
              .getResource(StandardLocation.CLASS_OUTPUT, packageName, name)
              .toUri();
      return "file".equals(uri.getScheme()) ? Path.of(uri) : null;
    } catch (IOException absent) {
      return null;
    }
  }

  /** Deletes the GLSL that only the last build's reflection names, since an entry may have gone. */
  void deleteOldGlsl(JavaName java, Set<String> current) throws IOException {
    Path json = existing(java.packageName(), java.flat() + ".json");
    if (json != null) {
      String text = new String(Files.readAllBytes(json), StandardCharsets.UTF_8);
      Matcher file = GLSL_FILE.matcher(text);
      for (int at = text.indexOf(FILE); at >= 0; at = text.indexOf(FILE, at + 1)) {
        if (file.region(at, text.length()).lookingAt()
            && !current.contains(file.group(1))
            && file.group(1).startsWith(java.flat() + ".")) {
          Files.deleteIfExists(json.resolveSibling(file.group(1)));
        }
      }
    }
  }

  void source(JavaFile file) throws IOException {
    String prefix = file.packageName().isEmpty() ? "" : file.packageName() + ".";
    String text = ascii(file.toString());
    try (Writer out =
        environment
            .getFiler()
            .createSourceFile(prefix + file.typeSpec().name(), origin)
            .openWriter()) {
      out.write(text);
    }
  }

  /**
   * Writes empty classes in place of those that an error left ungenerated, since javac would add an
   * error for each import and field that names them.
   */
  void placeholders() {
    String stem = origin.getSimpleName().toString();
    for (Element outer = origin.getEnclosingElement();
        outer instanceof TypeElement;
        outer = outer.getEnclosingElement()) {
      stem = outer.getSimpleName() + "_" + stem;
    }
    String packageName =
        environment.getElementUtils().getPackageOf(origin).getQualifiedName().toString();
    for (String suffix : List.of("Shader", "Gpu")) {
      TypeSpec empty =
          TypeSpec.interfaceBuilder(stem + suffix)
              .addJavadoc("Empty, because {@code $L} has errors.\n", origin.getSimpleName())
              .addModifiers(Modifier.PUBLIC)
              .build();
      try {
        source(JavaText.file(packageName, empty));
      } catch (IOException taken) {
        // The class exists, which serves as well.
      }
    }
  }

  /** Whether generated code can name a class. */
  boolean sees(String className) {
    Elements elements = environment.getElementUtils();
    ModuleElement module = elements.getModuleOf(origin);
    return (module == null
            ? elements.getTypeElement(className)
            : elements.getTypeElement(module, className))
        != null;
  }

  void note(String text) {
    environment.getMessager().printMessage(Kind.NOTE, text, origin);
  }

  /** The build's source encoding may lack characters that a library or an escape brought in. */
  private static String ascii(String source) {
    // Only ASCII takes a byte a char, and the JDK counts far faster than a loop here.
    if (source.getBytes(StandardCharsets.UTF_8).length == source.length()) {
      return source;
    }
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      if (c < 0x80) {
        escaped.append(c);
      } else {
        escaped.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      }
    }
    return escaped.toString();
  }
}
