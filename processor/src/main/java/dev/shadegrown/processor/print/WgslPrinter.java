package dev.shadegrown.processor.print;

import dev.shadegrown.internal.CodePiece;
import dev.shadegrown.internal.Operation;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.structure.LoopShaping;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.variant.VariantSplit;
import dev.shadegrown.processor.lower.wgsl.WgslModule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes WGSL. */
public final class WgslPrinter extends Printer {
  private static final int WIDTH = 100;

  private final WgslSyntax syntax;
  private final WgslModule.Attributes attributes;

  private WgslPrinter(WgslSyntax syntax, WgslModule.Attributes attributes, Style style) {
    super(syntax, syntax.names(), style);
    this.syntax = syntax;
    this.attributes = attributes;
  }

  /** The text that all variants of a module share, and the pieces that the runtime adds to it. */
  public record Split(String shared, List<CodePiece> pieces) {
    /** Two whole modules, of which a flag picks one. */
    public static Split either(VariantFlag flag, Split on, Split off) {
      List<CodePiece> pieces = new ArrayList<>();
      on.addTo(pieces, List.of(flag), List.of());
      off.addTo(pieces, List.of(), List.of(flag));
      return new Split("", pieces);
    }

    private void addTo(List<CodePiece> all, List<VariantFlag> on, List<VariantFlag> off) {
      for (CodePiece piece : pieces) {
        all.add(
            new CodePiece(
                piece.name(),
                piece.root(),
                Rewrites.concat(piece.on(), on),
                Rewrites.concat(piece.off(), off),
                piece.uses(),
                piece.wgsl()));
      }
      // Last, so that it is linked first: it has the directives.
      all.add(new CodePiece("", true, on, off, List.of(), shared));
    }
  }

  /** A module's text, and the Java source of its parts. */
  public record Printed(String text, List<Origin> origins) {}

  /** Prints a module that has one variant. */
  public static Printed print(WgslModule wgsl, Style style) {
    WgslPrinter printer = of(wgsl, style);
    String text = printer.module(wgsl.module(), wgsl.module().globals(), wgsl.module().functions());
    return new Printed(text, printer.out.origins());
  }

  /** The text of a module that may read variant flags. */
  public static Split split(WgslModule wgsl, Style style) {
    WgslPrinter printer = of(wgsl, style);
    printer.marksRawCode = true;
    Set<Signature> entries = wgsl.attributes().stages().keySet();
    // naga 27 refuses any entry that follows one with two blend sources.
    List<Signature> optional = Lists.filter(entries, wgsl.attributes()::hasBlendSource);
    VariantSplit functions = VariantSplit.of(wgsl.module().functions(), entries, optional);
    List<Global> globals = wgsl.module().globals();
    List<Global> fixed = Lists.filter(globals, it -> !it.variable().equals(wgsl.pushable()));
    String shared = printer.module(wgsl.module(), fixed, functions.shared());
    List<CodePiece> pieces = new ArrayList<>(Lists.map(functions.forms(), printer::piece));
    for (Global global : globals) {
      if (global.variable().equals(wgsl.pushable())) {
        List<VariantFlag> flag = List.of(VariantFlag.PUSHED_PARAMS);
        pieces.add(printer.piece(global, global.qualifiers(), List.of(), flag));
        pieces.add(printer.piece(global, "var<push_constant>", flag, List.of()));
      }
    }
    return new Split(shared, pieces);
  }

  private static WgslPrinter of(WgslModule wgsl, Style style) {
    WgslSyntax syntax = new WgslSyntax(new ModuleNames(wgsl.module(), Target.WGSL, style));
    return new WgslPrinter(syntax, wgsl.attributes(), style);
  }

  private CodePiece piece(VariantSplit.Form form) {
    return new CodePiece(
        names.of(form.function().signature()),
        form.root(),
        form.on(),
        form.off(),
        Lists.map(form.uses(), names::of),
        piece(form.function()));
  }

  private CodePiece piece(
      Global global, String qualifiers, List<VariantFlag> on, List<VariantFlag> off) {
    out.gap();
    global(global, qualifiers);
    return new CodePiece(names.of(global.variable()), true, on, off, List.of(), out.take());
  }

  @Override
  String enumConstant(String name, Object ordinal) {
    return "const " + name + ": i32 = " + ordinal + ";";
  }

  @Override
  void struct(Type.Struct struct) {
    List<String> ports = attributes.members().get(struct);
    out.open("struct " + names.of(struct));
    for (int i = 0; i < struct.members().size(); i++) {
      Type.Member member = struct.members().get(i);
      out.comment(member.doc());
      String port = ports == null ? null : ports.get(i);
      out.line(spaced(port) + names.member(struct, i) + ": " + syntax.type(member.type()) + ",");
    }
    out.close("");
  }

  @Override
  void global(Global global) {
    global(global, global.qualifiers());
  }

  private void global(Global global, String qualifiers) {
    Variable variable = global.variable();
    String type =
        global.spelledType() != null ? global.spelledType() : syntax.type(variable.type());
    // A constructor has said the type already.
    String typed = global.value() instanceof Expr.Construct ? "" : ": " + type;
    String value = global.value() == null ? "" : " = " + expressions.of(global.value());
    out.line(qualifiers + " " + names.of(variable) + typed + value + ";");
  }

  @Override
  void signature(Signature signature) {
    List<String> parameters = new ArrayList<>();
    for (Variable parameter : signature.parameters()) {
      String type = syntax.type(parameter.type());
      parameters.add(
          spaced(attributes.parameters().get(parameter))
              + names.declare(parameter)
              + (parameter.kind() == Variable.Kind.POINTER
                  ? ": ptr<function, " + type + ">"
                  : ": " + type));
    }
    String stage = attributes.stages().get(signature);
    if (stage != null) {
      out.line(stage);
    }
    String start = "fn " + names.of(signature) + "(";
    String end =
        signature.result() == Type.Scalar.VOID
            ? ")"
            : ") -> "
                + spaced(attributes.results().get(signature))
                + syntax.type(signature.result());
    String line = start + String.join(", ", parameters) + end;
    boolean fits = line.length() < WIDTH || parameters.isEmpty();
    out.open(fits ? line : start + "\n  " + String.join(",\n  ", parameters) + ",\n" + end);
  }

  @Override
  String declaration(Stmt.Declare declare) {
    String keyword = declare.variable().kind() == Variable.Kind.VAR ? "var " : "let ";
    String value = expressions.of(declare.value());
    return keyword + names.declare(declare.variable()) + " = " + value;
  }

  @Override
  String evaluation(Expr call) {
    boolean bare =
        call.type() == Type.Scalar.VOID
            || call instanceof Expr.Call
            || (call instanceof Expr.Apply apply
                && apply.builtin().operation() == Operation.ATOMIC);
    return (bare ? "" : "_ = ") + expressions.of(call);
  }

  @Override
  String test(String keyword, Expr condition) {
    return keyword + " " + expressions.of(condition);
  }

  @Override
  void arm(Stmt.Case arm) {
    List<String> labels = new ArrayList<>(Lists.map(arm.values(), expressions::of));
    if (arm.isDefault()) {
      labels.add("default");
    }
    String header = (arm.values().isEmpty() ? "" : "case ") + String.join(", ", labels) + ":";
    if (arm.body().isEmpty()) {
      out.line(header + " {}");
      return;
    }
    out.open(header);
    block(arm.body());
    out.close("");
  }

  @Override
  void loop(Stmt.Loop loop) {
    // WGSL refuses a loop that has no way out, and warns of the return that naga wants after it.
    boolean untested =
        loop.condition().equals(Exprs.TRUE) && Rewrites.breaks(loop.body(), loop.label());
    if (!LoopShaping.fitsHeader(loop, Target.WGSL)) {
      out.open("loop");
      statements(loop.body());
      out.open("continuing");
      statements(loop.update());
      if (!untested || !loop.repeat().equals(Exprs.TRUE)) {
        out.line(test("break if", Exprs.not(loop.repeat())) + ";");
      }
      out.close("");
    } else if (loop.update().isEmpty()) {
      out.open(untested ? "loop" : test("while", loop.condition()));
      block(loop.body());
    } else {
      out.open(forHeader(loop, untested ? null : loop.condition()));
      block(loop.body());
    }
    out.close("");
  }

  private static String spaced(@Nullable String attributes) {
    return attributes == null || attributes.isEmpty() ? "" : attributes + " ";
  }
}
