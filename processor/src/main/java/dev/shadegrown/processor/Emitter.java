package dev.shadegrown.processor;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.processor.emit.binder.Binders;
import dev.shadegrown.processor.emit.binder.MaterialRecords;
import dev.shadegrown.processor.emit.java.CodecCatalog;
import dev.shadegrown.processor.emit.java.JavaText;
import dev.shadegrown.processor.emit.java.ShaderClass;
import dev.shadegrown.processor.emit.reflection.LayoutReport;
import dev.shadegrown.processor.emit.web.ShaderSummary;
import dev.shadegrown.processor.emit.web.WebExport;
import dev.shadegrown.processor.front.source.Libraries;
import dev.shadegrown.processor.front.source.SourceDigests;
import dev.shadegrown.processor.front.source.Sources;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.print.Style;
import dev.shadegrown.processor.wgsl.WgslSource;
import dev.shadegrown.reflect.Codec;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Writes what is generated for shaders and groups. Order matters, since they share codecs. */
final class Emitter {
  private final Options options;
  private final Sources sources;
  private final Set<Path> wgslFiles;
  private final CodecCatalog codecs;
  private final @Nullable WebExport export;
  private final Set<String> materialRecords = new HashSet<>();

  Emitter(Options options, Sources sources, Set<Path> wgslFiles) {
    this.wgslFiles = wgslFiles;
    this.options = options;
    this.sources = sources;
    codecs = new CodecCatalog(name -> sources.test(name, type -> !isCodecClass(type)));
    String folder = options.export();
    export =
        folder == null
            ? null
            : new WebExport(folder, options.style() == Style.MINIFIED, options.npm());
  }

  void group(ShaderDecl.Group group, List<BindingSlot> slots, Output output) throws IOException {
    writeCodecs(codecs.add(group), output);
    if (output.sees(Binders.RUNTIME_CLASS) && Binders.canBind(slots)) {
      MaterialRecords materials = writeMaterials(group.java(), group.bindings(), output);
      output.source(Binders.group(group.java(), slots, codecs, materials));
    }
  }

  void shader(
      Pipeline.Result result,
      Libraries libraries,
      SourceDigests digests,
      @Nullable ShaderSummary summary,
      Output output)
      throws IOException {
    ShaderInterface shader = result.shader();
    JavaName java = shader.decl().java();
    Map<String, String> glsl = result.reflected().glsl();
    TypeSpec.Builder holder =
        ShaderClass.generate(
            shader.decl(), result.wgsl().text(), glsl, result.reflected().reflection());
    libraries.nameIn(holder, output::sees);
    output.source(JavaText.file(java.packageName(), holder.build()));
    output.deleteOldGlsl(java, glsl.keySet());
    writeWgsl(java, result.wgsl().text(), output);
    URI written = output.resource(java.flat() + ".json", result.json());
    for (Map.Entry<String, String> file : glsl.entrySet()) {
      output.resource(file.getKey(), file.getValue());
    }
    writeCodecs(codecs.add(shader), output);

    Pipeline.Checked checked = result.checked();
    if (checked != null) {
      Predicate<JavaName> hasBinder =
          group -> isSource(group) || output.sees(Binders.nameOf(group));
      output.source(
          Binders.shader(
              checked.shader(),
              checked.wgsl(),
              checked.plan(),
              checked.sites(),
              codecs,
              writeMaterials(java, shader.decl().bindings(), output),
              hasBinder,
              digests.fields(written, java.packageName())));
    }
    Pipeline.Reflected web = result.web();
    if (export != null && web != null && summary != null) {
      export.add(shader, web.reflection(), result.wgsl(), web.glsl(), summary);
    }
    Pipeline.Checked scheduled = options.schedules() ? result.checked() : null;
    if (scheduled != null && !scheduled.scheduleReport().isEmpty()) {
      output.note(String.join("\n", scheduled.scheduleReport()));
    }
    if (options.layouts()) {
      output.note(LayoutReport.of(shader));
    }
  }

  /** Classes may be compiled into the folder of their sources, whose WGSL must then be kept. */
  private void writeWgsl(JavaName java, String text, Output output) throws IOException {
    String name = java.flat() + ".wgsl";
    Path old = wgslFiles.isEmpty() ? null : output.existing(java.packageName(), name);
    for (Path source : wgslFiles) {
      if (old != null && Files.exists(source) && Files.isSameFile(old, source)) {
        if (WgslSource.File.read(source, name).text().equals(text)) {
          return;
        }
        throw new IOException(
            source + " is a source file; rename it, or compile into another folder");
      }
    }
    output.resource(name, text);
  }

  /** The qualified names of the user's top-level classes that generated code names. */
  Set<String> userClasses() {
    return codecs.userClasses();
  }

  /** Whether a class was generated for a struct, as by an earlier build. */
  private static boolean isCodecClass(TypeElement type) {
    List<VariableElement> fields = ElementFilter.fieldsIn(type.getEnclosedElements());
    return Lists.any(fields, field -> field.getSimpleName().contentEquals("SIZE"))
        && Lists.any(
            fields, field -> field.asType().toString().startsWith(Codec.class.getName() + "<"));
  }

  /** Writes the web export, if there is one; see {@link WebExport#write}. */
  void finish(Predicate<String> isShader, Consumer<String> note) throws IOException {
    if (export != null) {
      export.write(isShader, note);
    }
  }

  private void writeCodecs(List<JavaFile> files, Output output) throws IOException {
    for (JavaFile file : files) {
      output.source(file);
    }
    for (Map.Entry<String, String> file : codecs.takeIndex().entrySet()) {
      output.resource("", file.getKey(), file.getValue());
    }
  }

  private MaterialRecords writeMaterials(
      JavaName owner, List<ShaderDecl.Binding> bindings, Output output) throws IOException {
    var materials = new MaterialRecords(owner.packageName(), this::isSource, output::sees);
    for (JavaFile file : materials.generate(bindings, materialRecords)) {
      output.source(file);
    }
    return materials;
  }

  private boolean isSource(JavaName type) {
    return sources.has(type.packageName(), type.simpleNames().get(0));
  }
}
