package dev.shadegrown.processor.front.source;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.CharBuffer;
import java.nio.file.Path;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * Finds a class's file under ECJ. It has no {@code Trees}, but the public members behind its
 * elements lead to the text, decoded as the build asks.
 */
final class EclipseSources {
  private EclipseSources() {}

  static @Nullable FileObject of(TypeElement type) {
    try {
      Object scope = field(field(type, "_binding"), "scope");
      Object declaration = scope.getClass().getMethod("referenceCompilationUnit").invoke(scope);
      Object result = field(declaration, "compilationResult");
      Method getter = result.getClass().getMethod("getCompilationUnit");
      Object unit = getter.invoke(result);
      char[] name = (char[]) getter.getReturnType().getMethod("getFileName").invoke(unit);
      return new Source(
          Path.of(new String(name)).toUri(), unit, getter.getReturnType().getMethod("getContents"));
    } catch (ReflectiveOperationException noSource) {
      return null;
    }
  }

  /** ECJ has no URI for an entry of a jar with a space in its path, but prints it as jar[entry]. */
  static URI locate(FileObject file) {
    URI uri = file.toUri();
    if (uri != null) {
      return uri;
    }
    String text = file.toString();
    return URI.create("jar:" + Path.of(text.substring(0, text.lastIndexOf('['))).toUri() + "!/");
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Object value = owner.getClass().getField(name).get(owner);
    if (value == null) {
      throw new NoSuchFieldException(name);
    }
    return value;
  }

  private static final class Source extends SimpleJavaFileObject {
    private final Object unit;
    private final Method contents;

    Source(URI uri, Object unit, Method contents) {
      super(uri, Kind.SOURCE);
      this.unit = unit;
      this.contents = contents;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      try {
        return CharBuffer.wrap((char[]) contents.invoke(unit));
      } catch (ReflectiveOperationException e) {
        throw new IOException(e);
      }
    }
  }
}
