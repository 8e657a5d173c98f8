package dev.shadegrown.processor.front.body;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Java's four loops, as the IR's one. */
final class Loops {
  private final Frame f;
  private final StatementTree tree;
  private final Label label;
  private final List<Stmt> init = new ArrayList<>();
  private final List<Stmt> body = new ArrayList<>();
  private final List<Stmt> update = new ArrayList<>();
  private Expr condition = Exprs.TRUE;
  private Expr repeat = Exprs.TRUE;

  private Loops(Frame f, StatementTree tree) {
    this.f = f;
    this.tree = tree;
    label = Jumps.labelOf(f, tree);
  }

  static void read(Frame f, StatementTree tree) {
    new Loops(f, tree).read();
  }

  private void read() {
    if (tree instanceof WhileLoopTree loop) {
      turn(loop.getCondition(), () -> Statements.read(f, loop.getStatement()), () -> {});
    } else if (tree instanceof DoWhileLoopTree loop) {
      turn(
          null,
          () -> Statements.read(f, loop.getStatement()),
          () -> repeat = lazily(loop.getCondition()));
    } else if (tree instanceof ForLoopTree loop) {
      f.into(init, () -> Statements.read(f, loop.getInitializer()));
      turn(
          loop.getCondition(),
          () -> Statements.read(f, loop.getStatement()),
          () -> Statements.read(f, loop.getUpdate()));
    } else {
      each((EnhancedForLoopTree) tree);
    }
    // A throw in a switch expression is the only way for a jump to get into these.
    List<Stmt> straight =
        Stmts.flatMap(
            update, statement -> statement instanceof Stmt.Return ? List.of() : List.of(statement));
    f.emit(new Stmt.Loop(label, init, condition, body, straight, repeat, f.span(tree)));
  }

  private void each(EnhancedForLoopTree loop) {
    VariableElement variable = (VariableElement) f.element(loop.getVariable());
    f.locals.put(variable, Value.Absent.POISON);
    List<Runnable> steps = new ArrayList<>();
    f.attempt(
        () -> {
          if (f.mirror(loop.getExpression()).getKind() != TypeKind.ARRAY) {
            throw f.refuse(
                BodyTag.UNSUPPORTED,
                loop.getExpression(),
                "a shader has no collections or iterators; loop over an array");
          }
          Value array =
              EvaluationOrder.settle(f, Expressions.value(f, loop.getExpression()), "items");
          Expr index = counter(Exprs.of(0), Places.length(Places.place(f, array, loop)));
          steps.add(
              () -> {
                Value element =
                    Places.load(
                        Places.element(f, array, new Value.Data(index), loop.getVariable()),
                        f.aliases.now());
                Locals.bind(
                    f,
                    variable,
                    Conversions.assign(f, element, variable.asType(), loop.getVariable()),
                    loop.getVariable(),
                    true);
              });
        });
    turn(
        null,
        () -> {
          steps.forEach(f::attempt);
          Statements.read(f, loop.getStatement());
        },
        () -> {});
  }

  /** Emits a loop that the compiler makes up, from {@code from} up to but without {@code to}. */
  static void counted(Frame f, Expr from, Expr to, Tree at, Consumer<Expr> step) {
    Variable index = new Variable("index", Type.Scalar.INT, Variable.Kind.VAR);
    List<Stmt> body = f.capture(() -> step.accept(index.read()));
    f.emit(
        new Stmt.Loop(
            new Label("loop"),
            List.of(new Stmt.Declare(index, from, f.span(at))),
            Exprs.binary(Operator.LESS, index.read(), to),
            body,
            List.of(increment(index.read())),
            Exprs.TRUE,
            f.span(at)));
  }

  private Expr counter(Expr from, Expr to) {
    Variable index = new Variable("index", Type.Scalar.INT, Variable.Kind.VAR);
    init.add(new Stmt.Declare(index, from, f.span(tree)));
    condition = Exprs.binary(Operator.LESS, index.read(), to);
    update.add(increment(index.read()));
    return index.read();
  }

  private static Stmt increment(Expr index) {
    return new Stmt.Assign(index, Exprs.binary(Operator.ADD, index, Exprs.of(1)), Span.NONE);
  }

  /** Reads a test whose pattern variables may be used outside the statements that it makes. */
  private Expr lazily(ExpressionTree test) {
    f.lazyDepth++;
    Expr result = Conditionals.condition(f, test);
    f.lazyDepth--;
    return result;
  }

  private void turn(@Nullable ExpressionTree test, Runnable statement, Runnable step) {
    f.aliases.loop(
        () ->
            Jumps.inside(
                f,
                new Frame.Target(tree, label, null),
                () -> {
                  f.into(
                      body,
                      () -> {
                        Expr holds = test == null ? condition : lazily(test);
                        if (body.isEmpty()) {
                          condition = holds;
                        } else {
                          Conditionals.branch(
                              f,
                              holds,
                              tree,
                              () -> {},
                              () -> Jumps.jump(f, new Stmt.Break(label, f.span(tree))));
                        }
                        if (!holds.equals(Exprs.FALSE)) {
                          statement.run();
                        }
                      });
                  f.aliases.land();
                  f.into(update, step);
                }));
  }
}
