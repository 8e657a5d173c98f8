package dev.shadegrown.processor;

import dev.shadegrown.Shader;
import dev.shadegrown.processor.analyse.StageRules;
import dev.shadegrown.processor.analyse.Uniformity;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.emit.reflection.ReflectionJson;
import dev.shadegrown.processor.emit.reflection.Reflector;
import dev.shadegrown.processor.front.body.Translator;
import dev.shadegrown.processor.front.declaration.ShaderReader;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.layout.Workgroups;
import dev.shadegrown.processor.lower.wgsl.WgslLowering;
import dev.shadegrown.processor.lower.wgsl.WgslModule;
import dev.shadegrown.processor.print.Style;
import dev.shadegrown.processor.print.WgslPrinter;
import dev.shadegrown.reflect.Reflection;
import java.io.IOException;
import java.util.Map;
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
      ShaderDecl.Group group = reader.readGroup(type);
      if (group != null) {
        InterfaceBuilder.group(group, diagnostics);
      }
      return;
    }
    ShaderDecl decl = reader.read(type);
    Program program =
        decl == null ? null : new Translator(workspace, diagnostics, types).translate(type, decl);
    if (program == null) {
      return;
    }
    Usage usage = Usage.of(program);
    StageRules.check(program, usage, diagnostics);
    if (diagnostics.errorCount() == 0) {
      Uniformity.check(program, usage, diagnostics);
    }
    ShaderInterface shader =
        InterfaceBuilder.build(program, usage, Variant.PUBLIC, Workgroups::declared, diagnostics);
    if (shader == null || diagnostics.errorCount() > 0) {
      return;
    }
    WgslModule module = WgslLowering.lower(program, shader, diagnostics);
    if (diagnostics.errorCount() > 0) {
      return;
    }
    String name = program.decl().java().flat();
    Reflection reflection = Reflector.reflect(shader, Map.of());
    output.resource(name + ".wgsl", WgslPrinter.print(module, Style.READABLE));
    output.resource(name + ".json", ReflectionJson.write(reflection));
  }
}
