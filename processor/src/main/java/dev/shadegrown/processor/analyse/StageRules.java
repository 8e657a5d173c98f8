package dev.shadegrown.processor.analyse;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;

/** Checks that each entry reaches only what its stage has. */
public final class StageRules {
  private StageRules() {}

  /** Reports every breach. */
  public static void check(Program program, Usage usage, Diagnostics diagnostics) {
    usage.all().builtins().forEach(call -> checkTexel(call, diagnostics));
    for (Program.Entry entry : program.entries()) {
      ShaderDecl.Entry decl = entry.decl();
      Reach reach = usage.of(entry.signature());
      Diagnostic.Note from =
          new Diagnostic.Note(
              decl.span(), "reached from the " + decl.stage() + " entry " + decl.name());
      reach.builtins().forEach(call -> checkStage(call, decl.stage(), from, diagnostics));
      if (decl.stage() == Stage.VERTEX) {
        for (Span print : reach.prints()) {
          diagnostics.error(
              AnalysisTag.PRINT_STAGE,
              print,
              "only compute and fragment entries can print, and a vertex entry reaches this; pass"
                  + " the value on, and print it in the fragment entry",
              from);
        }
      }
      if (decl.index() != null) {
        checkIndexed(decl, reach, from, diagnostics);
      }
    }
  }

  private static void checkStage(
      Expr.Apply call, Stage stage, Diagnostic.Note from, Diagnostics diagnostics) {
    Builtin builtin = call.builtin();
    String problem;
    if (builtin.has(Trait.DERIVATIVE) && stage != Stage.FRAGMENT) {
      problem =
          builtin.has(Trait.SAMPLES)
              ? "picks a mip level from neighbouring fragments, so only fragment entries may call"
                  + " it; use "
                  + explicitLevel(builtin)
              : "compares neighbouring fragments, so only fragment entries may call it; work out"
                  + " the difference yourself";
    } else if ((builtin.has(Trait.FRAGMENT_ONLY) || builtin.has(Trait.DISCARD))
        && stage != Stage.FRAGMENT) {
      problem = "exists only in the fragment stage; call it from a fragment entry";
    } else if ((builtin.has(Trait.COMPUTE_ONLY) || builtin.has(Trait.BARRIER))
        && stage != Stage.COMPUTE) {
      problem = "exists only in the compute stage; call it from a compute entry";
    } else if (builtin.has(Trait.SUBGROUP) && stage == Stage.VERTEX) {
      problem = "does not exist in the vertex stage; call it from a compute or a fragment entry";
    } else {
      return;
    }
    diagnostics.error(AnalysisTag.WRONG_STAGE, call.span(), builtin.name() + " " + problem, from);
  }

  /** The sampling call that takes no derivatives. */
  static String explicitLevel(Builtin sample) {
    return sample.name().contains("Compare") ? "sampleCompareLevel" : "sampleLevel";
  }

  private static void checkIndexed(
      ShaderDecl.Entry decl, Reach reach, Diagnostic.Note from, Diagnostics diagnostics) {
    String why =
        ", which an @Index entry does not have: it runs only the items asked for, grouped as the"
            + " compiler likes; take @GlobalId and @LocalId, and dispatch by workgroups";
    for (ShaderDecl.Parameter parameter : decl.parameters()) {
      Variable variable = parameter.variable();
      if (variable.kind() == Variable.Kind.WORKGROUP) {
        diagnostics.error(
            AnalysisTag.INDEX_WORKGROUP,
            variable.span(),
            variable.name() + " is shared by a whole workgroup" + why);
        return;
      }
    }
    for (Expr.Apply call : reach.builtins()) {
      if (call.builtin().has(Trait.BARRIER) || call.builtin().has(Trait.SUBGROUP)) {
        diagnostics.error(
            AnalysisTag.INDEX_WORKGROUP,
            call.span(),
            call.builtin().name() + " needs a whole workgroup" + why,
            from);
      }
    }
  }

  private static void checkTexel(Expr.Apply call, Diagnostics diagnostics) {
    if (!call.builtin().has(Trait.TEXEL)) {
      return;
    }
    Expr texture = call.operands().get(0);
    boolean stores = call.type() == Type.Scalar.VOID;
    Type.Scalar used =
        (stores ? call.operands().get(call.operands().size() - 1) : call).type().scalar();
    Type.Scalar held = texelOf(texture.type());
    if (used == held) {
      return;
    }
    String fix;
    if (stores) {
      fix = "store a " + vector(held);
    } else if (texture.type() instanceof Type.StorageTexture) {
      fix =
          "use "
              + (held == Type.Scalar.FLOAT
                  ? "load"
                  : held == Type.Scalar.INT ? "loadInt" : "loadUnsigned");
    } else {
      fix = "integers cannot be filtered, so use load";
    }
    diagnostics.error(
        AnalysisTag.TEXEL_TYPE,
        call.span(),
        "%s holds %s texels, and this %s is of a %s; %s"
            .formatted(
                Exprs.root(texture), vector(held), call.builtin().name(), vector(used), fix));
  }

  private static Type.Scalar texelOf(Type texture) {
    if (texture instanceof Type.StorageTexture storage) {
      String format = storage.format().name();
      if (format.endsWith("UINT")) {
        return Type.Scalar.UINT;
      }
      return format.endsWith("SINT") ? Type.Scalar.INT : Type.Scalar.FLOAT;
    }
    return texture instanceof Type.Texture sampled ? sampled.element() : Type.Scalar.FLOAT;
  }

  private static String vector(Type.Scalar element) {
    return switch (element) {
      case INT -> "IVec4";
      case UINT -> "UVec4";
      default -> "Vec4";
    };
  }
}
