package dev.shadegrown.processor.analyse;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Stmt;

/** Where in the source a piece of IR came from. */
public final class Spans {
  private Spans() {}

  /** An expression's own span, or else that of the code around it. */
  public static Span of(Expr expr, Span around) {
    if (expr instanceof Expr.Index index) {
      return or(index.span(), around);
    }
    if (expr instanceof Expr.Call call) {
      return or(call.span(), around);
    }
    return expr instanceof Expr.Apply apply ? or(apply.span(), around) : around;
  }

  /** The span of a statement that has expressions, or else that of the code around it. */
  public static Span of(Stmt statement, Span around) {
    Span span = around;
    if (statement instanceof Stmt.Declare declare) {
      span = declare.span();
    } else if (statement instanceof Stmt.Assign assign) {
      span = assign.span();
    } else if (statement instanceof Stmt.Evaluate evaluate) {
      span = evaluate.span();
    } else if (statement instanceof Stmt.If branch) {
      span = branch.span();
    } else if (statement instanceof Stmt.Loop loop) {
      span = loop.span();
    } else if (statement instanceof Stmt.Switch choice) {
      span = choice.span();
    } else if (statement instanceof Stmt.Return exit) {
      span = exit.span();
    } else if (statement instanceof Stmt.Report report) {
      span = report.site().span();
    }
    return or(span, around);
  }

  private static Span or(Span span, Span fallback) {
    return span.source().isEmpty() ? fallback : span;
  }
}
