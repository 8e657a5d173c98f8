package dev.shadegrown.processor.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
      for (List<Stmt> block : statement.blocks()) {
        walk(block, visitor);
      }
    }
  }

  /** Visits every part of every expression. */
  public static void walkExpressions(List<Stmt> statements, Consumer<Expr> visitor) {
    for (Stmt statement : statements) {
      for (Expr expr : statement.expressions()) {
        Exprs.walk(expr, visitor);
      }
      for (List<Stmt> block : statement.blocks()) {
        walkExpressions(block, visitor);
      }
    }
  }

  /** Whether any statement, however nested, passes the test. */
  public static boolean any(List<Stmt> statements, Predicate<Stmt> test) {
    for (Stmt statement : statements) {
      if (test.test(statement)) {
        return true;
      }
      for (List<Stmt> block : statement.blocks()) {
        if (any(block, test)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether any part of any expression passes the test. */
  public static boolean anyExpression(List<Stmt> statements, Predicate<Expr> test) {
    return any(
        statements, statement -> Lists.any(statement.expressions(), expr -> Exprs.any(expr, test)));
  }

  /** The variables that statements may change. */
  public static Set<Variable> changed(List<Stmt> statements) {
    Set<Variable> found = new LinkedHashSet<>();
    walk(statements, statement -> found.addAll(changedBy(statement)));
    return found;
  }

  /** The variables that a statement itself may change, without those nested in it. */
  public static List<Variable> changedBy(Stmt statement) {
    List<Variable> found = pointedTo(statement);
    if (statement instanceof Stmt.Assign assign) {
      found.add(requireNonNull(Exprs.root(assign.place())));
    }
    return found;
  }

  /** The locals that a statement's own call may change. */
  public static List<Variable> pointedTo(Stmt statement) {
    List<Variable> found = new ArrayList<>();
    for (Expr expr : statement.expressions()) {
      for (int i = 0; expr instanceof Expr.Call call && i < call.operands().size(); i++) {
        if (call.callee().parameters().get(i).kind() == Variable.Kind.POINTER) {
          found.add(requireNonNull(Exprs.root(call.operands().get(i))));
        }
      }
    }
    return found;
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
      result.addAll(function.apply(mapBlocks(statement, block -> flatMap(block, function))));
    }
    return result;
  }

  /** Replaces the lists nested directly in a statement. */
  public static Stmt mapBlocks(Stmt statement, UnaryOperator<List<Stmt>> function) {
    List<List<Stmt>> blocks = statement.blocks();
    return blocks.isEmpty()
        ? statement
        : statement.with(statement.expressions(), Lists.map(blocks, function));
  }

  /** Makes a body with no result run some statements, which declare nothing, however it ends. */
  public static List<Stmt> onExit(List<Stmt> body, List<Stmt> last) {
    List<Stmt> result =
        new ArrayList<>(
            flatMap(
                body,
                statement -> {
                  List<Stmt> steps =
                      new ArrayList<>(statement instanceof Stmt.Return ? last : List.of());
                  steps.add(statement);
                  return steps;
                }));
    if (!endsInJump(result)) {
      result.addAll(last);
    }
    return result;
  }

  /** Replaces each statement's own expressions; the function descends into them as it likes. */
  public static List<Stmt> mapExpressions(List<Stmt> statements, UnaryOperator<Expr> function) {
    UnaryOperator<List<Stmt>> nested = block -> mapExpressions(block, function);
    List<Stmt> result = new ArrayList<>(statements.size());
    for (Stmt statement : statements) {
      List<List<Stmt>> blocks = Lists.map(statement.blocks(), nested);
      result.add(statement.with(Lists.map(statement.expressions(), function), blocks));
    }
    return result;
  }
}
