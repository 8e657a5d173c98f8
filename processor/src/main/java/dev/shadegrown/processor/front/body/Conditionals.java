package dev.shadegrown.processor.front.body;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.WideOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** {@code if}, {@code ?:}, {@code &&} and {@code ||}. A branch that cannot be taken is not read. */
final class Conditionals {
  /** The most operations that are worth computing, and throwing away, to save a branch. */
  private static final int CHEAP = 12;

  private Conditionals() {}

  /** Reads a condition; after an error it is unknown, so that both branches are still read. */
  static Expr condition(Frame f, ExpressionTree tree) {
    Expr[] condition = {new Variable("unknown", Scalar.BOOL, Variable.Kind.LET).read()};
    f.attempt(() -> condition[0] = f.fold(Expressions.data(f, tree)));
    return condition[0];
  }

  static void statement(Frame f, IfTree tree) {
    StatementTree otherwise = tree.getElseStatement();
    branch(
        f,
        condition(f, tree.getCondition()),
        tree,
        () -> Statements.read(f, tree.getThenStatement()),
        () -> {
          if (otherwise != null) {
            Statements.read(f, otherwise);
          }
        });
  }

  static void branch(Frame f, Expr condition, Tree at, Runnable then, Runnable otherwise) {
    if (condition instanceof Expr.Literal) {
      (condition.equals(Exprs.TRUE) ? then : otherwise).run();
      return;
    }
    List<Stmt> first = new ArrayList<>();
    List<Stmt> second = new ArrayList<>();
    f.aliases.branches(List.of(() -> f.into(first, then), () -> f.into(second, otherwise)));
    f.emit(
        first.isEmpty() && !second.isEmpty()
            ? new Stmt.If(Exprs.not(condition), second, first, f.span(at))
            : new Stmt.If(condition, first, second, f.span(at)));
  }

  static Value logical(Frame f, BinaryTree tree) {
    boolean and = tree.getKind() == Tree.Kind.CONDITIONAL_AND;
    Expr left = condition(f, tree.getLeftOperand());
    if (left instanceof Expr.Literal) {
      return left.equals(Exprs.of(and))
          ? Expressions.value(f, tree.getRightOperand())
          : new Value.Data(left);
    }
    Arm right = new Arm();
    f.aliases.branches(
        List.of(() -> right.read(f, tree.getRightOperand(), f.mirror(tree)), () -> {}));
    Expr second = Expressions.data(f, right.value(), tree).expr();
    if (right.statements.isEmpty() && safe(f, second)) {
      if (second.equals(Exprs.of(!and))) {
        // A pattern that cannot match binds nothing, so what it guards must not be read.
        f.temporary("tested", left, Variable.Kind.LET);
        return new Value.Data(second);
      }
      return new Value.Data(
          second.equals(Exprs.of(and))
              ? left
              : Exprs.binary(
                  and ? Operator.LOGICAL_AND : Operator.LOGICAL_OR, left, second, f.span(tree)));
    }
    Expr result = f.temporary(and ? "both" : "either", left, Variable.Kind.VAR);
    right.statements.add(new Stmt.Assign(result, second, f.span(tree)));
    f.emit(
        new Stmt.If(and ? result : Exprs.not(result), right.statements, List.of(), f.span(tree)));
    return new Value.Data(second.equals(Exprs.of(!and)) ? second : result);
  }

  static Value choose(Frame f, ConditionalExpressionTree tree) {
    BranchMerge merge = new BranchMerge(f, "chosen");
    return choose(f, tree, merge::put).orElseGet(() -> merge.get(tree));
  }

  /** Returns the value if it needs no branch; else each branch hands its own to {@code result}. */
  static Optional<Value> choose(
      Frame f, ConditionalExpressionTree tree, BiConsumer<Value, Tree> result) {
    TypeMirror type = f.mirror(tree);
    Expr condition = condition(f, tree.getCondition());
    if (condition instanceof Expr.Literal) {
      return Optional.of(
          Conversions.assign(
              f,
              Expressions.value(
                  f,
                  condition.equals(Exprs.TRUE)
                      ? tree.getTrueExpression()
                      : tree.getFalseExpression()),
              type,
              tree));
    }
    Arm first = new Arm();
    Arm second = new Arm();
    f.aliases.branches(
        List.of(
            () -> first.read(f, tree.getTrueExpression(), type),
            () -> second.read(f, tree.getFalseExpression(), type)));
    Expr a = first.cheap(f, tree);
    Expr b = second.cheap(f, tree);
    if (a != null && b != null && a.type().equals(b.type())) {
      Value.Mark mark = ((Value.Data) first.value()).mark();

      return Optional.of(new Value.Data(new Expr.Select(condition, a, b), mark));
    }
    f.aliases.branches(
        List.of(
            () ->
                f.into(
                    first.statements, () -> result.accept(first.value(), tree.getTrueExpression())),
            () ->
                f.into(
                    second.statements,
                    () -> result.accept(second.value(), tree.getFalseExpression()))));
    f.emit(new Stmt.If(condition, first.statements, second.statements, f.span(tree)));
    return Optional.empty();
  }

  /**
   * Whether evaluating it when Java would not is harmless: a call might never end, or take long.
   */
  private static boolean safe(Frame f, Expr expr) {
    return !Exprs.any(
        expr,
        part ->
            (part instanceof Expr.Call call && !isStraight(f, call.callee()))
                || WideOperation.isCostly(part)
                || (part instanceof Expr.Apply apply && !apply.builtin().pure()));
  }

  /** Whether it is one of the prelude's functions on wide numbers, with no branch in it. */
  private static boolean isStraight(Frame f, Signature callee) {
    return callee.builtIn()
        && Lists.any(callee.parameters(), operand -> operand.type().wide())
        && Lists.all(
            f.context.specialiser.function(callee).body(),
            step ->
                (step instanceof Stmt.Declare || step instanceof Stmt.Return)
                    && Lists.all(step.expressions(), value -> safe(f, value)));
  }

  /** An operand that is evaluated on one path only. */
  private static final class Arm {
    final List<Stmt> statements = new ArrayList<>();
    private Value value = Value.Absent.POISON;

    void read(Frame f, ExpressionTree tree, TypeMirror type) {
      f.lazyDepth++;
      f.into(
          statements,
          () ->
              f.attempt(
                  () -> value = Conversions.assign(f, Expressions.value(f, tree), type, tree)));
      f.lazyDepth--;
    }

    Value value() {
      if (value == Value.Absent.POISON) {
        throw new AbandonedStatement();
      }
      return value;
    }

    /** The expression, if a select can take it. */
    @Nullable Expr cheap(Frame f, Tree tree) {
      if (!(statements.isEmpty() && value() instanceof Value.Data data && safe(f, data.expr()))) {
        return null;
      }
      int[] operations = {0};
      Exprs.walk(
          data.expr(),
          part ->
              operations[0] +=
                  part instanceof Expr.Apply || part instanceof Expr.Call
                      ? 4
                      : part instanceof Expr.Binary || part instanceof Expr.Index ? 2 : 0);
      Type type = data.expr().type();
      // Some drivers take very long over the many branches that inlined wide arithmetic would have.
      boolean arithmetic = type.wide() && f.span(tree).owner().startsWith(JdkCalls.PRELUDE);
      return (arithmetic || operations[0] <= CHEAP)
              && !(type instanceof Type.Struct || type instanceof Type.Matrix)
          ? data.expr()
          : null;
    }
  }
}
