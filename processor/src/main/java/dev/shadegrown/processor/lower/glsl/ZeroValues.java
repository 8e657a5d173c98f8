package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.target.EntryValues;
import dev.shadegrown.processor.lower.target.ZeroInitialisation;
import java.util.List;

/** Spells out zero values, which GLSL has no constructor for. */
final class ZeroValues {

  private final Helpers helpers = new Helpers();

  private ZeroValues() {}

  static Program lower(Program program) {
    ZeroValues pass = new ZeroValues();
    return pass.helpers.addTo(program.mapBodies(f -> Stmts.flatMap(f.body(), pass::statement)));
  }

  /** A constant expression with its zero values listed in full. */
  static Expr listed(Expr constant) {
    return Rewrites.bottomUp(constant, expr -> isZero(expr) ? listed(expr.type()) : expr);
  }

  private static Expr listed(Type type) {

    if (type instanceof Type.Vector || type instanceof Type.Matrix) {
      return new Expr.Construct(type, List.of(Exprs.zero(type.scalar())));
    }
    return type instanceof Type.Struct || type instanceof Type.Array
        ? new Expr.Construct(type, Lists.map(EntryValues.parts(type), ZeroValues::listed))
        : Exprs.zero(type);
  }

  private List<Stmt> statement(Stmt statement) {
    if (statement instanceof Stmt.Declare declare
        && isZero(declare.value())
        && ZeroInitialisation.byParts(declare.value().type())) {
      return Rewrites.concat(
          List.of(declare),
          Stmts.flatMap(ZeroInitialisation.clear(declare.variable().read()), this::statement));
    }
    List<Expr> own = Lists.map(statement.expressions(), e -> Rewrites.bottomUp(e, this::value));
    return List.of(statement.with(own, statement.blocks()));
  }

  private Expr value(Expr expr) {
    if (!isZero(expr) || !ZeroInitialisation.byParts(expr.type())) {
      return isZero(expr) ? listed(expr.type()) : expr;
    }
    Variable zeros = new Variable("result", expr.type(), Variable.Kind.VAR);
    return helpers.call(
        "zeros",
        "",
        expr.type(),
        List.of(),
        none ->
            Rewrites.concat(
                statement(new Stmt.Declare(zeros, expr, Span.NONE)),
                Helpers.returning(zeros.read())));
  }

  private static boolean isZero(Expr expr) {
    return expr instanceof Expr.Construct && expr.operands().isEmpty();
  }
}
