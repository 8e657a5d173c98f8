package dev.shadegrown.processor.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Walks and rewrites statement lists. */
public final class Stmts {
  private Stmts() {}

  /** Visits every statement, each before those nested in it. */
  public static void walk(List<Stmt> statements, Consumer<Stmt> visitor) {
    for (Stmt statement : statements) {
      visitor.accept(statement);
      statement.blocks().forEach(block -> walk(block, visitor));
    }
  }

  /** Visits every part of every expression. */
  public static void walkExpressions(List<Stmt> statements, Consumer<Expr> visitor) {
    walk(
        statements,
        statement -> statement.expressions().forEach(expr -> Exprs.walk(expr, visitor)));
  }

  /** Whether any statement, however nested, passes the test. */
  public static boolean any(List<Stmt> statements, Predicate<Stmt> test) {
    return statements.stream()
        .anyMatch(s -> test.test(s) || s.blocks().stream().anyMatch(block -> any(block, test)));
  }

  /** Whether the list's last statement is a jump. */
  public static boolean endsInJump(List<Stmt> statements) {
    Stmt last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
    return last instanceof Stmt.Break
        || last instanceof Stmt.Continue
        || last instanceof Stmt.Return;
  }

  /** Replaces each statement, nested ones first, with any number of statements. */
  public static List<Stmt> flatMap(
      List<Stmt> statements, java.util.function.Function<Stmt, List<Stmt>> function) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt statement : statements) {
      List<List<Stmt>> blocks =
          statement.blocks().stream().map(block -> flatMap(block, function)).toList();
      result.addAll(
          function.apply(
              blocks.isEmpty() ? statement : statement.with(statement.expressions(), blocks)));
    }
    return result;
  }

  /** Replaces each statement's own expressions; the function descends into them as it likes. */
  public static List<Stmt> mapExpressions(List<Stmt> statements, UnaryOperator<Expr> function) {
    return flatMap(
        statements,
        s -> List.of(s.with(s.expressions().stream().map(function).toList(), s.blocks())));
  }
}
