package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNull;

import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.front.body.Translator;
import dev.shadegrown.processor.front.declaration.ShaderReader;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.source.Sources;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.ir.pass.Validator;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.layout.Workgroups;
import dev.shadegrown.processor.lower.PortablePasses;
import dev.shadegrown.processor.lower.RuntimePasses;
import dev.shadegrown.processor.lower.accumulate.Accumulations;
import dev.shadegrown.processor.lower.glsl.GlslOptions;
import dev.shadegrown.processor.lower.numbers.RoundingErrors;
import dev.shadegrown.processor.print.Style;
import dev.shadegrown.processor.print.WgslPrinter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.TypeElement;

/** A shader named {@code S} as the front end leaves it, for tests of the passes. */
record Translated(Program program) {
  private static final String IMPORTS =
      Project.IMPORTS
          + "import java.util.concurrent.atomic.*; import"
          + " dev.shadegrown.processor.prelude.Variants;\n";

  /** The text of the portable WGSL, and the runtime's code. */
  record Lowered(String portable, WgslPrinter.Split runtime) {}

  static Translated of(String source) {
    List<Program> programs = new ArrayList<>();
    Diagnostics diagnostics = new Diagnostics();
    AbstractProcessor frontEnd =
        new AnyProcessor() {

          @Override
          public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (round.processingOver()) {
              return false;
            }
            Sources sources = new Sources(processingEnv);
            sources.add(round.getRootElements());
            var location = sources.locate(processingEnv.getElementUtils().getTypeElement("S"));
            try (Workspace workspace = sources.open(List.of(location))) {
              TypeElement type = workspace.element(location);
              TypeReader types = new TypeReader(workspace, diagnostics);
              ShaderDecl decl = new ShaderReader(workspace, diagnostics, types).read(type);
              if (decl != null) {
                programs.add(new Translator(workspace, diagnostics, types).translate(type, decl));
              }
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
            return false;
          }
        };
    var compilation =
        Compiler.javac()
            .withProcessors(frontEnd)
            .compile(JavaFileObjects.forSourceString("S", IMPORTS + source));
    assertThat(compilation.errors()).isEmpty();
    assertThat(diagnostics.all()).isEmpty();
    return new Translated(programs.get(0));
  }

  /** Runs every list of passes, validating after each pass whatever the observer returns. */
  Lowered lower(PassRunner.Observer observer) {
    Diagnostics diagnostics = new Diagnostics();
    PassRunner passes =
        PassRunner.start(
            program,
            (pass, before, result, invariants) ->
                Validator.validate(
                    pass, observer.after(pass, before, result, invariants), invariants));
    Usage usage = Usage.of(program);
    ShaderInterface shader =
        InterfaceBuilder.build(program, usage, Variant.PUBLIC, Workgroups::declared, diagnostics);
    assertThat(diagnostics.all()).isEmpty();
    passes.run("RoundingErrors", RoundingErrors::keep);
    Accumulations shared = new Accumulations(passes, usage, diagnostics);
    PortablePasses portable = new PortablePasses(passes, shared, requireNonNull(shader));
    String wgsl = WgslPrinter.print(portable.wgsl(diagnostics), Style.READABLE).text();
    portable.glsl(GlslOptions.DEFAULT, diagnostics);
    RuntimePasses.Result runtime = RuntimePasses.run(passes, shared, diagnostics);
    assertThat(diagnostics.all()).isEmpty();
    return new Lowered(wgsl, WgslPrinter.split(requireNonNull(runtime).module(), Style.READABLE));
  }

  Lowered lower() {
    return lower((pass, before, result, invariants) -> result);
  }
}
