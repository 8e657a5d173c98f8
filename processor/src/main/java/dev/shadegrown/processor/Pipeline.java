package dev.shadegrown.processor;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.Shader;
import dev.shadegrown.processor.analyse.StageRules;
import dev.shadegrown.processor.analyse.Uniformity;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.emit.binder.Binders;
import dev.shadegrown.processor.emit.java.CodecCatalog;
import dev.shadegrown.processor.emit.java.JavaText;
import dev.shadegrown.processor.emit.java.ShaderClass;
import dev.shadegrown.processor.emit.reflection.LayoutReport;
import dev.shadegrown.processor.emit.reflection.ReflectionJson;
import dev.shadegrown.processor.emit.reflection.Reflector;
import dev.shadegrown.processor.emit.web.WebExport;
import dev.shadegrown.processor.front.body.Translator;
import dev.shadegrown.processor.front.declaration.ShaderReader;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.source.Sources;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Slot;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.layout.Workgroups;
import dev.shadegrown.processor.lower.exact.IndexMapping;
import dev.shadegrown.processor.lower.glsl.GlslEntry;
import dev.shadegrown.processor.lower.glsl.GlslLowering;
import dev.shadegrown.processor.lower.glsl.GlslOptions;
import dev.shadegrown.processor.lower.wgsl.WgslLowering;
import dev.shadegrown.processor.lower.wgsl.WgslModule;
import dev.shadegrown.processor.print.GlslPrinter;
import dev.shadegrown.processor.print.WgslPrinter;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Reflection;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The stages, in order, for one shader or shared group. Nothing is written after an error. */
final class Pipeline {
  private final Options options;
  private final CodecCatalog codecs;
  private final @Nullable WebExport export;
  private final Sources sources;
  private final Workspace workspace;
  private final Diagnostics diagnostics;
  private final Output output;

  Pipeline(
      Options options,
      CodecCatalog codecs,
      @Nullable WebExport export,
      Sources sources,
      Workspace workspace,
      Diagnostics diagnostics,
      Output output) {
    this.options = options;
    this.codecs = codecs;
    this.export = export;
    this.sources = sources;
    this.workspace = workspace;
    this.diagnostics = diagnostics;
    this.output = output;
  }

  void run(TypeElement type) throws IOException {
    TypeReader types = new TypeReader(workspace, diagnostics);
    ShaderReader reader = new ShaderReader(workspace, diagnostics, types);
    if (type.getAnnotation(Shader.class) == null) {
      ShaderDecl.Group group = reader.readGroup(type);
      if (group != null) {
        group(group);
      }
      return;
    }
    ShaderDecl decl = reader.read(type);
    Program program =
        decl == null ? null : new Translator(workspace, diagnostics, types).translate(type, decl);
    if (program != null) {
      shader(type, program);
    }
  }

  private void group(ShaderDecl.Group group) throws IOException {
    List<Slot> slots = InterfaceBuilder.group(group, diagnostics);
    if (!failed()) {
      writeCodecs(codecs.add(group));
      if (bindable(slots)) {
        output.source(Binders.group(group.java(), slots, codecs));
      }
    }
  }

  private void shader(TypeElement type, Program program) throws IOException {
    Usage usage = Usage.of(program);
    StageRules.check(program, usage, diagnostics);
    if (!failed()) {
      Uniformity.check(program, usage, diagnostics);
    }
    ShaderInterface shader =
        InterfaceBuilder.build(program, usage, Variant.PUBLIC, Workgroups::declared, diagnostics);
    if (shader == null || failed()) {
      return;
    }
    WgslModule wgsl = WgslLowering.lower(program, shader, diagnostics);
    List<GlslEntry> glsl = GlslLowering.lower(program, shader, options.glsl(), diagnostics);
    ShaderInterface checked =
        !failed() && bindable(shader.slots())
            ? InterfaceBuilder.build(
                program,
                usage,
                Variant.RUNTIME,
                entry -> IndexMapping.of(program, entry),
                diagnostics)
            : null;
    WgslModule runtime =
        checked == null || failed() ? null : WgslLowering.lower(program, checked, diagnostics);
    if (failed()) {
      return;
    }
    Texts texts = print(shader, wgsl, glsl);
    writePublic(shader, texts);
    if (export != null) {
      // Browsers take only GLSL ES with its version line, whatever the build asks for.
      Texts web =
          options.glsl().equals(GlslOptions.DEFAULT)
              ? texts
              : print(
                  shader,
                  wgsl,
                  GlslLowering.lower(program, shader, GlslOptions.DEFAULT, diagnostics));
      export.add(shader, web.reflection(), web.wgsl(), web.glsl(), workspace.lines(type));
    }
    if (checked != null && runtime != null) {
      String text = WgslPrinter.print(runtime, options.style());
      output.source(Binders.shader(checked, text, runtime.sites(), codecs, this::hasBinder));
    }
  }

  private boolean bindable(List<Slot> slots) {
    return output.sees(Binders.RUNTIME_CLASS) && Binders.canBind(slots);
  }

  private boolean hasBinder(JavaName group) {
    return sources.has(group.packageName(), group.simpleNames().get(0))
        || output.sees(Binders.nameOf(group));
  }

  private record Texts(String wgsl, Map<String, String> glsl, Reflection reflection) {}

  private Texts print(ShaderInterface shader, WgslModule module, List<GlslEntry> entries) {
    JavaName java = shader.decl().java();
    Map<String, String> glsl = new LinkedHashMap<>();
    Map<String, Glsl.Form> forms = new HashMap<>();
    for (GlslEntry entry : entries) {
      Glsl.Form form = new Glsl.Form(null, null, entry.reason());
      if (entry.dialect() != null && entry.module() != null) {
        String file = java.flat() + "." + entry.entry().name() + extension(entry.entry());
        glsl.put(file, GlslPrinter.print(entry.module(), options.style()));
        form = new Glsl.Form(entry.dialect().version(), file, entry.reason());
      }
      forms.put(entry.entry().name(), form);
    }
    return new Texts(
        WgslPrinter.print(module, options.style()), glsl, Reflector.reflect(shader, forms));
  }

  private void writePublic(ShaderInterface shader, Texts texts) throws IOException {
    JavaName java = shader.decl().java();
    TypeSpec.Builder holder =
        ShaderClass.generate(shader.decl(), texts.wgsl(), texts.glsl(), texts.reflection());
    workspace.nameLibrariesIn(holder, output.module());

    output.source(JavaText.file(java.packageName(), holder.build()));
    output.resource(java.flat() + ".wgsl", texts.wgsl());
    output.resource(java.flat() + ".json", ReflectionJson.write(texts.reflection()));
    for (Map.Entry<String, String> file : texts.glsl().entrySet()) {
      output.resource(file.getKey(), file.getValue());
    }
    writeCodecs(codecs.add(shader));
    if (options.layouts()) {
      output.note(LayoutReport.of(shader));
    }
  }

  private static String extension(ShaderDecl.Entry entry) {
    return switch (entry.stage()) {
      case VERTEX -> ".vert";
      case FRAGMENT -> ".frag";
      case COMPUTE -> ".comp";
    };
  }

  private void writeCodecs(List<JavaFile> files) throws IOException {
    for (JavaFile file : files) {
      output.source(file);
    }
    for (Map.Entry<String, String> file : codecs.takeIndex().entrySet()) {
      output.resource("", file.getKey(), file.getValue());
    }
  }

  private boolean failed() {
    return diagnostics.errorCount() > 0;
  }
}
