package dev.shadegrown.processor.front.source;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * Finds a class's file under ECJ, which has no {@code Trees} but names the file on its elements.
 */
final class EclipseSources {
  private EclipseSources() {}

  static @Nullable FileObject of(TypeElement type) {
    try {
      String name = (String) type.getClass().getMethod("getFileName").invoke(type);
      return name != null && name.endsWith(".java") ? new Source(Path.of(name).toUri()) : null;
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  private static final class Source extends SimpleJavaFileObject {
    Source(URI uri) {
      super(uri, Kind.SOURCE);
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      return new String(Files.readAllBytes(Path.of(uri)), StandardCharsets.UTF_8);
    }
  }
}
