package dev.shadegrown.processor.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Walks and rewrites statement lists. A rewrite returns the very statement or list in which it
 * changes nothing, so that a function keeps its {@link Contents}.
 */
@SuppressWarnings("ReferenceEquality") // A deep comparison at each level would be quadratic.
public final class Stmts {
  private Stmts() {}

  /** Visits every statement, each before those nested in it. */
  public static void walk(List<Stmt> statements, Consumer<Stmt> visitor) {
    for (int i = 0; i < statements.size(); i++) {
      Stmt statement = statements.get(i);
      visitor.accept(statement);
      if (!isSimple(statement)) {
        List<List<Stmt>> blocks = statement.blocks();
        for (int k = 0; k < blocks.size(); k++) {
          walk(blocks.get(k), visitor);
        }
      }
    }
  }

  /** Visits every part of every expression. */
  public static void walkExpressions(List<Stmt> statements, Consumer<Expr> visitor) {
    walk(
        statements,
        statement -> {
          List<Expr> own = statement.expressions();
          for (int i = 0; i < own.size(); i++) {
            Exprs.walk(own.get(i), visitor);
          }
        });
  }

  /** Whether any statement, however nested, passes the test. */
  public static boolean any(List<Stmt> statements, Predicate<Stmt> test) {
    for (int i = 0; i < statements.size(); i++) {
      Stmt statement = statements.get(i);
      if (test.test(statement)) {
        return true;
      } else if (!isSimple(statement)) {
        List<List<Stmt>> blocks = statement.blocks();
        for (int k = 0; k < blocks.size(); k++) {
          if (any(blocks.get(k), test)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Whether any part of any expression passes the test. */
  public static boolean anyExpression(List<Stmt> statements, Predicate<Expr> test) {
    return any(
        statements,
        statement -> {
          List<Expr> own = statement.expressions();
          for (int i = 0; i < own.size(); i++) {
            if (Exprs.any(own.get(i), test)) {
              return true;
            }
          }
          return false;
        });
  }

  /** These two are most of all statements, so walks do not ask them for their blocks. */
  private static boolean isSimple(Stmt statement) {
    return statement instanceof Stmt.Declare || statement instanceof Stmt.Assign;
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
    List<Stmt> result = null;
    for (int i = 0, size = statements.size(); i < size; i++) {
      Stmt statement = statements.get(i);
      List<Stmt> replacement =
          function.apply(
              isSimple(statement)
                  ? statement
                  : mapBlocks(statement, block -> flatMap(block, function)));
      if (replacement.size() != 1 || replacement.get(0) != statement) {
        result = result == null ? new ArrayList<>(statements.subList(0, i)) : result;
        result.addAll(replacement);
      } else if (result != null) {
        result.add(statement);
      }
    }
    return result == null ? statements : result;
  }

  /** Replaces the lists nested directly in a statement. */
  public static Stmt mapBlocks(Stmt statement, UnaryOperator<List<Stmt>> function) {
    if (isSimple(statement)) {
      return statement;
    }
    List<List<Stmt>> blocks = statement.blocks();
    List<List<Stmt>> mapped = Lists.replace(blocks, function);
    return mapped == blocks ? statement : statement.with(statement.expressions(), mapped);
  }

  /** Replaces a statement's own expressions, without those of nested statements. */
  public static Stmt mapOwn(Stmt statement, UnaryOperator<Expr> function) {
    if (statement instanceof Stmt.Declare it) {
      Expr value = function.apply(it.value());
      return value == it.value() ? it : new Stmt.Declare(it.variable(), value, it.span());
    }
    List<Expr> own = statement.expressions();
    List<Expr> mapped = Lists.replace(own, function);
    return mapped == own ? statement : statement.with(mapped, statement.blocks());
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
    return new MapExpressions(function).apply(statements);
  }

  private record MapExpressions(UnaryOperator<Expr> function) implements UnaryOperator<List<Stmt>> {
    @Override
    public List<Stmt> apply(List<Stmt> statements) {
      return statements.isEmpty()
          ? statements
          : Lists.replace(statements, it -> mapOwn(mapBlocks(it, this), function));
    }
  }
}
