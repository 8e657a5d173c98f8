package dev.shadegrown.processor.lower.wgsl;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.lower.target.TargetModule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Refuses what passes a limit of WGSL, so that it is a located error and not a browser's. */
final class WgslLimits {
  /** Tint counts a statement and each of its blocks, and shares the budget with expressions. */
  private static final int MAX_NESTING = 100;

  /** Mesa's software driver drops code that is nested deeper, once every call is inlined. */
  private static final int MAX_INLINED_NESTING = 75;

  private static final int MAX_PARAMETERS = 255;
  private static final int MAX_MEMBERS = 1023;
  private static final int MAX_CASES = 1023;
  private static final int MAX_TYPE_DEPTH = 15;

  private final Diagnostics diagnostics;
  private final Span shader;
  private final Map<Type, Integer> depths = new HashMap<>();

  private final Map<Signature, Integer> nestings = new HashMap<>();

  private WgslLimits(Diagnostics diagnostics, Span shader) {
    this.diagnostics = diagnostics;
    this.shader = shader;
  }

  static void check(TargetModule module, Span shader, Diagnostics diagnostics) {
    WgslLimits limits = new WgslLimits(diagnostics, shader);
    module.structs().forEach(limits::struct);

    for (Function function : module.functions()) {
      Signature signature = function.signature();
      limits.atMost(
          MAX_PARAMETERS,
          signature.parameters().size(),
          "parameters",
          "group them in a record",
          signature.span());
      int errors = diagnostics.errorCount();
      limits.statements(function.body(), 1, signature.span());
      int nesting =
          limits.inlinedNesting(
              function.body(), Lists.any(function.contents().callees(), limits::nests));
      if (nesting > MAX_INLINED_NESTING && diagnostics.errorCount() == errors) {
        diagnostics.error(
            WgslTag.SHADER_LIMIT,
            limits.located(signature.span()),
            "with its calls inlined, this method passes the limit of "
                + MAX_INLINED_NESTING
                + " nested branches and loops; move some calls out of them");
      }
      limits.nestings.put(signature, nesting > MAX_INLINED_NESTING ? 0 : nesting);
    }
  }

  private void struct(Type.Struct struct) {
    atMost(MAX_MEMBERS, struct.members().size(), "members", "use an array", struct.span());
    if (depth(struct) == MAX_TYPE_DEPTH + 1) {
      atMost(MAX_TYPE_DEPTH, depth(struct), "levels of nested types", "flatten it", struct.span());
    }
  }

  private int depth(Type type) {
    if (type instanceof Type.Array array) {
      return 1 + depth(array.element());
    }
    if (!(type instanceof Type.Struct struct)) {
      return 0;
    }
    Integer depth = depths.get(struct);
    if (depth == null) {
      depth = 1;
      for (Type.Member member : struct.members()) {
        depth = Math.max(depth, 1 + depth(member.type()));
      }
      depths.put(struct, depth);
    }
    return depth;
  }

  private void statements(List<Stmt> statements, int depth, Span function) {
    if (depth > MAX_NESTING) {
      diagnostics.error(
          WgslTag.SHADER_LIMIT,
          located(function),
          "WGSL compilers take about "
              + MAX_NESTING / 2
              + " levels of nested statements, and this method has more; move the inner ones into a"
              + " helper method");
      return;
    }
    for (Stmt statement : statements) {

      if (statement instanceof Stmt.Switch choice) {
        int labels = 0;
        for (Stmt.Case arm : choice.cases()) {
          labels += arm.values().size();
        }
        atMost(MAX_CASES, labels + 1, "case labels", "use a table", choice.span());
      }
      for (List<Stmt> block : statement.blocks()) {
        boolean elseIf =
            statement instanceof Stmt.If branch
                && block.size() == 1
                && block.get(0) instanceof Stmt.If
                && branch.otherwise().equals(block);
        int levels = statement instanceof Stmt.Switch ? 3 : elseIf ? 1 : 2;
        statements(block, depth + levels, function);
      }
    }
  }

  private boolean nests(Signature callee) {
    return nestings.getOrDefault(callee, 0) > 0;
  }

  /** With {@code calls}, some function that the statements may call has branches or loops. */
  private int inlinedNesting(List<Stmt> statements, boolean calls) {
    int deepest = 0;
    for (Stmt statement : statements) {
      deepest = Math.max(deepest, calls ? inlinedNesting(statement.expressions()) : 0);
      for (List<Stmt> block : statement.blocks()) {
        deepest = Math.max(deepest, 1 + inlinedNesting(block, calls));
      }
    }
    return deepest;
  }

  private int inlinedNesting(List<Expr> expressions) {
    int deepest = 0;
    for (int i = 0; i < expressions.size(); i++) {
      Expr expr = expressions.get(i);
      if (!Exprs.isLeaf(expr)) {
        int own = expr instanceof Expr.Call call ? nestings.getOrDefault(call.callee(), 0) : 0;
        deepest = Math.max(deepest, Math.max(own, inlinedNesting(expr.operands())));
      }
    }
    return deepest;
  }

  private void atMost(int limit, int count, String what, String fix, Span span) {
    if (count > limit) {
      diagnostics.error(
          WgslTag.SHADER_LIMIT,
          located(span),
          "WGSL allows " + limit + " " + what + " here, and this has " + count + "; " + fix);
    }
  }

  private Span located(Span span) {
    return span.equals(Span.NONE) ? shader : span;
  }
}
