package dev.shadegrown.processor;

import dev.shadegrown.Shader;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.front.declaration.ShaderReader;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.source.Workspace;
import java.io.IOException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;

/** The stages, in order, for one shader or shared group. */
final class Pipeline {
  Pipeline(ProcessingEnvironment environment, Options options) {}

  void run(Workspace workspace, TypeElement type, Diagnostics diagnostics, Output output)
      throws IOException {
    TypeReader types = new TypeReader(workspace, diagnostics);
    ShaderReader reader = new ShaderReader(workspace, diagnostics, types);
    if (type.getAnnotation(Shader.class) == null) {
      reader.readGroup(type);
    } else {
      reader.read(type);
    }
  }
}
