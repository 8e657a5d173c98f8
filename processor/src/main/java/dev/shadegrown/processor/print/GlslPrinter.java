package dev.shadegrown.processor.print;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.lower.structure.LoopShaping;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.target.TargetModule;
import java.util.ArrayList;
import java.util.List;

/** Writes GLSL. */
public final class GlslPrinter extends Printer {
  private final GlslSyntax syntax;

  private GlslPrinter(GlslSyntax syntax, Style style) {
    super(syntax, syntax.names(), style);
    this.syntax = syntax;
  }

  /** The text of one entry's module. */
  public static String print(TargetModule module, Style style) {
    return new GlslPrinter(new GlslSyntax(new ModuleNames(module, Target.GLSL, style)), style)
        .module(module, module.globals(), module.functions());
  }

  @Override
  String enumConstant(String name, Object ordinal) {
    return "const int " + name + " = " + ordinal + ";";
  }

  @Override
  void struct(Type.Struct struct) {
    out.open("struct " + names.of(struct));
    members(struct);
    out.close(";");
  }

  private void members(Type.Struct struct) {
    for (int i = 0; i < struct.members().size(); i++) {
      Type.Member member = struct.members().get(i);
      out.comment(member.doc());
      out.line(syntax.declaration(member.type(), names.member(struct, i)) + ";");
    }
  }

  @Override
  void global(Global global) {
    Type type = global.variable().type();
    String name = names.of(global.variable());
    if (global.block() == null) {
      String declared =
          global.spelledType() == null
              ? syntax.declaration(type, name)
              : global.spelledType() + " " + name;
      String value = global.value() == null ? "" : " = " + expressions.of(global.value());
      out.line((global.qualifiers() + " " + declared + value + ";").strip());
      return;
    }
    out.open(global.qualifiers() + " " + global.block());
    if (type instanceof Type.Struct struct) {
      members(struct);
      out.close(" " + name + ";");
    } else {
      out.line(syntax.declaration(type, name) + ";");
      out.close(";");
    }
  }

  @Override
  void signature(Signature signature) {
    List<String> parameters = new ArrayList<>();
    for (Variable parameter : signature.parameters()) {
      String direction = parameter.kind() == Variable.Kind.POINTER ? "inout " : "";
      parameters.add(direction + syntax.declaration(parameter.type(), names.declare(parameter)));
    }
    out.open(
        syntax.type(signature.result())
            + " "
            + names.of(signature)
            + "("
            + String.join(", ", parameters)
            + ")");
  }

  @Override
  String declaration(Stmt.Declare declare) {
    Expr value = declare.value();
    // Lowering has spelled out every zero value but those that a loop fills in.
    boolean filledLater = value instanceof Expr.Construct && value.operands().isEmpty();
    String initialiser = filledLater ? "" : " = " + expressions.of(value);
    Variable variable = declare.variable();
    return syntax.declaration(variable.type(), names.declare(variable)) + initialiser;
  }

  @Override
  String evaluation(Expr call) {
    return expressions.of(call);
  }

  @Override
  String test(String keyword, Expr condition) {
    return keyword + " (" + expressions.of(condition) + ")";
  }

  @Override
  void arm(Stmt.Case arm) {
    List<String> labels = new ArrayList<>();
    arm.values().forEach(value -> labels.add("case " + expressions.of(value) + ":"));
    if (arm.isDefault()) {
      labels.add("default:");
    }
    Runnable body =
        () -> {
          block(arm.body());
          if (!Stmts.endsInJump(arm.body())) {
            out.line("break;");
          }
        };
    if (Lists.any(arm.body(), Stmt.Declare.class::isInstance)) {
      out.open(String.join("\n", labels));
      body.run();
      out.close("");
    } else {
      out.line(String.join("\n", labels));
      out.indented(body);
    }
  }

  @Override
  void loop(Stmt.Loop loop) {
    Expr condition = loop.condition();
    boolean testsLast = !LoopShaping.fitsHeader(loop, Target.GLSL);
    if (testsLast) {
      out.open("do");
    } else if (loop.update().isEmpty()) {
      out.open(test("while", condition));
    } else {
      out.open(forHeader(loop, condition.equals(Exprs.TRUE) ? null : condition));
    }
    block(loop.body());
    out.close(testsLast ? " " + test("while", loop.repeat()) + ";" : "");
  }
}
