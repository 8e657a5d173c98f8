package dev.shadegrown.processor.layout;

import dev.shadegrown.Access;
import dev.shadegrown.Stage;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.processor.analyse.Use;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks what code does with a binding against what its layout can allow. */
final class BindingChecks {
  private static final Set<TextureFormat> READ_WRITE_FORMATS =
      Set.of(TextureFormat.R32_FLOAT, TextureFormat.R32_SINT, TextureFormat.R32_UINT);

  private final Needs needs;
  private final Diagnostics diagnostics;

  BindingChecks(Needs needs, Diagnostics diagnostics) {
    this.needs = needs;
    this.diagnostics = diagnostics;
  }

  void check(ShaderDecl.Binding binding, @Nullable Layout layout) {
    Variable variable = binding.variable();
    Access access = binding.writable() ? needs.access(variable, binding.options()) : Access.READ;
    for (Program.Entry entry : needs.entries()) {
      Use use = needs.use(entry, variable);
      if (use != null) {
        checkStage(binding, access, entry.decl(), known(use.reached(), entry.decl().span()));
      }
    }
    if (variable.type() instanceof Type.StorageTexture texture) {
      checkImage(binding, texture.format(), access);
    }
    if (binding.options().unfilterable()) {
      checkUnfiltered(variable);
    }
    if (binding.options().dynamic() && layout != null && layout.tail() != null) {
      diagnostics.error(
          InterfaceTag.ARRAY_LENGTH,
          variable.span(),
          "a dynamic offset picks one of many values of one size, and "
              + binding.name()
              + " has no fixed size; give its array a @Length");
    }
  }

  private void checkStage(
      ShaderDecl.Binding binding, Access access, ShaderDecl.Entry entry, Span at) {
    Variable variable = binding.variable();
    Set<Stage> visibility = binding.options().visibility();
    if (entry.stage() == Stage.VERTEX && access != Access.READ) {
      Use use = needs.all().use(variable);
      Span written = use == null ? null : use.written();
      diagnostics.error(
          InterfaceTag.VERTEX_WRITE,
          at,
          "the vertex entry "
              + entry.name()
              + " reaches "
              + binding.name()
              + ", which is writable, and WebGPU hides writable bindings from the vertex stage; use"
              + " two shaders that share it, one that writes and one that draws",
          written == null
              ? new Diagnostic.Note(variable.span(), "it is declared writable here")
              : new Diagnostic.Note(known(written, variable.span()), "it is written here"));
    } else if (visibility != null && !visibility.contains(entry.stage())) {
      diagnostics.error(
          InterfaceTag.VISIBILITY,
          at,
          entry.name()
              + " reaches "
              + binding.name()
              + ", which its @BindGroup hides from that stage; add Stage."
              + entry.stage().name()
              + " to its @Visibility",
          declared(variable));
    }
  }

  private void checkImage(ShaderDecl.Binding binding, TextureFormat format, Access access) {
    Variable variable = binding.variable();
    Use use = needs.all().use(variable);
    Span read = use == null ? null : use.read();
    if (read != null && access == Access.WRITE) {
      diagnostics.error(
          InterfaceTag.GROUP_MISMATCH,
          known(read, variable.span()),
          binding.name()
              + " is laid out write-only, and this reads it; declare it @Storage(Access."
              + (needs.all().writes(variable) ? "READ_WRITE" : "READ")
              + ")",
          declared(variable));
    } else if (access == Access.READ_WRITE && !READ_WRITE_FORMATS.contains(format)) {
      diagnostics.error(
          InterfaceTag.GROUP_MISMATCH,
          read == null ? variable.span() : known(read, variable.span()),
          "WebGPU both reads and writes a storage texture only if it is R32Float, R32Sint or"
              + " R32Uint, and "
              + binding.name()
              + " is "
              + format.spelling()
              + "; read one texture and write another");
    } else if (access == Access.READ && format == TextureFormat.BGRA8_UNORM) {
      diagnostics.error(
          InterfaceTag.GROUP_MISMATCH,
          variable.span(),
          "a bgra8unorm storage texture can only be written; read it as a Texture2D<Vec4>");
    }
  }

  private void checkUnfiltered(Variable texture) {
    for (Expr.Apply call : needs.all().builtins()) {
      List<Expr> operands = call.operands();
      if (operands.contains(texture.read())
          && Lists.any(operands, operand -> operand.type() == Type.Handle.SAMPLER)) {
        diagnostics.error(
            InterfaceTag.GROUP_MISMATCH,
            known(call.span(), texture.span()),
            texture.name()
                + " is @Unfilterable, and this pairs it with a Sampler; use a NonFilteringSampler,"
                + " or remove @Unfilterable",
            declared(texture));
      }
    }
  }

  private static Diagnostic.Note declared(Variable variable) {
    return new Diagnostic.Note(variable.span(), variable.name() + " is declared here");
  }

  private static Span known(Span span, Span otherwise) {
    return Layouts.known(span, otherwise);
  }
}
