package dev.shadegrown.processor.front.declaration;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.wgsl.WgslException;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.java.WgslFileTag;
import java.io.IOException;
import java.util.function.Function;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Opens the WGSL that a class names, and reports its faults at the annotation. */
public final class WgslReader {
  private WgslReader() {}

  /** What {@code work} makes of the file; null after an error. */
  public static <T> @Nullable T with(
      Workspace workspace,
      TypeElement type,
      Diagnostics diagnostics,
      Function<WgslFile, @Nullable T> work) {
    try {
      return work.apply(workspace.wgsl().of(type));
    } catch (IOException | WgslException e) {
      Span at = workspace.span(type, Annotations.has(type, "Shader") ? "Shader" : "ShaderLibrary");
      diagnostics.error(WgslFileTag.WGSL_FILE, at, String.valueOf(e.getMessage()));
      return null;
    }
  }
}
