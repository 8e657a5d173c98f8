package dev.shadegrown.processor.analyse;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one function does itself, leaving out those that it calls. */
final class FunctionFacts {
  final Function function;

  /** Its place in the program's order of functions. */
  final int position;

  final Set<Signature> callees = new LinkedHashSet<>();
  final Map<Variable, Use> globals = new LinkedHashMap<>();
  final Set<Type> types = new LinkedHashSet<>();
  final Set<TextureSamplerPair> pairs = new LinkedHashSet<>();
  final List<Expr.Apply> builtins = new ArrayList<>();
  final List<Span> prints = new ArrayList<>();

  FunctionFacts(Function function, int position, ShaderDecl decl) {
    this.function = function;
    this.position = position;
    Signature signature = function.signature();
    signature.parameters().forEach(parameter -> types.add(parameter.type()));
    types.add(signature.result());
    Stmts.walk(function.body(), this::statement);
    if (function.raw() != null) {
      RawUses.find(function.raw(), signature, decl).forEach(this::addRaw);
    }
  }

  private void addRaw(Variable global, Use use) {
    globals.put(global, use);
    types.add(global.type());
    if (sampled(global.type())) {
      pairs.add(new TextureSamplerPair(global, null));
    }
  }

  private void statement(Stmt statement) {
    Span span = Spans.of(statement, function.signature().span());
    if (statement instanceof Stmt.Assign assign) {
      place(assign.place(), new Use(span, null, span, null));
      value(assign.value(), span);
      return;
    }
    if (statement instanceof Stmt.Declare declare) {
      types.add(declare.variable().type());
    } else if (statement instanceof Stmt.Report report && report.site().prints()) {
      prints.add(span);
    }
    statement.expressions().forEach(expr -> value(expr, span));
  }

  private void value(Expr expr, Span around) {
    Span span = Spans.of(expr, around);
    types.add(expr.type());
    if (expr instanceof Expr.Read read) {
      use(read.variable(), new Use(span, span, null, null));
    } else if (expr instanceof Expr.Length length) {
      place(length.array(), new Use(span, null, null, span));
    } else if (expr instanceof Expr.Apply apply) {
      builtin(apply, span);
    } else {
      if (expr instanceof Expr.Call call) {
        callees.add(call.callee());
      }
      for (Expr operand : expr.operands()) {
        value(operand, span);
      }
    }
  }

  /** The root gets {@code use}; the indices on the way are read. */
  private void place(Expr place, Use use) {
    if (place instanceof Expr.Read read) {
      use(read.variable(), use);
    } else if (Exprs.root(place) == null) {
      value(place, use.reached());
    } else {
      List<Expr> operands = place.operands();
      place(operands.get(0), use);
      operands.subList(1, operands.size()).forEach(index -> value(index, use.reached()));
    }
  }

  private void builtin(Expr.Apply call, Span span) {
    builtins.add(call);
    Builtin builtin = call.builtin();
    List<Expr> operands = call.operands();
    for (int i = 0; i < operands.size(); i++) {
      Expr operand = operands.get(i);
      boolean writes = i == 0 && builtin.has(Trait.WRITES);
      boolean reads =
          !(operand.type() instanceof Type.StorageTexture) || (!writes && builtin.has(Trait.TEXEL));
      if (writes || !reads) {
        place(operand, new Use(span, reads ? span : null, writes ? span : null, null));
      } else {
        value(operand, span);
      }
      if (sampled(operand.type()) && operand instanceof Expr.Read texture) {
        pairs.add(new TextureSamplerPair(texture.variable(), samplerAmong(operands)));
      }
    }
  }

  private static boolean sampled(Type type) {
    return type instanceof Type.Texture || type == Type.Handle.EXTERNAL_TEXTURE;
  }

  private static @Nullable Variable samplerAmong(List<Expr> operands) {
    for (Expr operand : operands) {
      if (operand.type() instanceof Type.Handle && !sampled(operand.type())) {
        return Exprs.root(operand);
      }
    }
    return null;
  }

  private void use(Variable variable, Use use) {
    if (!variable.local()) {
      Use earlier = globals.get(variable);
      globals.put(variable, earlier == null ? use : earlier.merge(use));
      if (earlier == null) {
        types.add(variable.type());
      }
    }
  }
}
