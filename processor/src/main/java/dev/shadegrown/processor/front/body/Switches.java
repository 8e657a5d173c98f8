package dev.shadegrown.processor.front.body;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import org.jspecify.annotations.Nullable;

/** Switch statements and expressions. */
final class Switches {
  private static final int REPEATED = 4;

  private final Frame f;
  private final Tree tree;
  private final List<? extends CaseTree> cases;
  private final Label label = new Label("cases");

  private Switches(Frame f, Tree tree, List<? extends CaseTree> cases) {
    this.f = f;
    this.tree = tree;
    this.cases = cases;
  }

  static void statement(Frame f, SwitchTree tree) {
    new Switches(f, tree, tree.getCases()).read(tree.getExpression(), null);
  }

  static Value expression(Frame f, SwitchExpressionTree tree) {
    BranchMerge result = new BranchMerge(f, "chosen");
    expression(f, tree, result::put);
    return result.get(tree);
  }

  /** Reads a switch expression whose arms hand their values to {@code result}. */
  static void expression(Frame f, SwitchExpressionTree tree, BiConsumer<Value, Tree> result) {
    if (Reports.isString(f.mirror(tree))) {
      throw Reports.noStrings(f, tree);
    }
    new Switches(f, tree, tree.getCases()).read(tree.getExpression(), result);
  }

  private void read(ExpressionTree selectorTree, @Nullable BiConsumer<Value, Tree> result) {
    Value selector = Expressions.value(f, selectorTree);
    Frame.Target target = new Frame.Target(tree, label, result);
    Type type = Places.typeOf(selector);
    if (Lists.any(cases, Patterns::hasPattern)
        || (type instanceof Type.Enumeration
            && f.mirror(selectorTree) instanceof DeclaredType declared
            && declared.asElement().getKind().isInterface())
        || !Exprs.word(type)
        || type instanceof Type.Vector) {
      Value kept = EvaluationOrder.settle(f, selector, "selector");
      hoist();
      Jumps.block(f, label, f.capture(() -> Jumps.inside(f, target, () -> match(kept))));
    } else {
      Expr value = ((Value.Data) selector).expr();
      hoist();
      Jumps.inside(f, target, () -> select(value));
    }
  }

  /** Declares ahead the variables that one case declares and a later one uses. */
  private void hoist() {
    Map<Element, VariableTree> declared = new HashMap<>();
    for (CaseTree arm : cases) {
      for (Element used : declared.isEmpty() ? Set.<Element>of() : TreeQueries.mentions(f, arm)) {
        VariableTree variable = declared.remove(used);
        if (variable != null) {
          f.hoisted.add(used);
          Locals.declareBlank(f, (VariableElement) used, variable);
        }
      }
      for (StatementTree statement :
          Objects.<List<? extends StatementTree>>requireNonNullElse(
              arm.getStatements(), List.of())) {
        if (statement instanceof VariableTree variable) {
          declared.put(f.element(variable), variable);
        }
      }
    }
  }

  private void body(CaseTree arm) {
    if (arm.getCaseKind() == CaseTree.CaseKind.STATEMENT) {
      Statements.read(f, arm.getStatements());
    } else if (arm.getBody() instanceof StatementTree statement) {
      Statements.read(f, statement);
      Jumps.jump(f, new Stmt.Break(label, f.span(arm)));
    } else if (tree instanceof SwitchExpressionTree) {
      Jumps.produce(f, (ExpressionTree) arm.getBody());
    } else {
      f.attempt(() -> Expressions.effect(f, (ExpressionTree) arm.getBody()));
      Jumps.jump(f, new Stmt.Break(label, f.span(arm)));
    }
  }

  private List<Expr.Literal> values(CaseTree arm) {
    List<Expr.Literal> values = new ArrayList<>();
    for (ExpressionTree constant : arm.getExpressions()) {
      if (constant.getKind() != Tree.Kind.NULL_LITERAL) {
        f.attempt(
            () ->
                values.add(
                    (Expr.Literal) f.context.evaluator.evaluate(Expressions.data(f, constant))));
      }
    }
    return values;
  }

  /** A switch on patterns, as a test for each arm in turn. */
  private void match(Value selector) {
    for (int i = 0; i < cases.size() && !Stmts.endsInJump(f.out()); i++) {
      CaseTree arm = cases.get(i);
      Expr test = Patterns.isDefault(arm) ? Exprs.TRUE : Patterns.matches(f, selector, arm);
      for (Expr.Literal value : values(arm)) {
        if (SealedValues.isUnion(selector)) {
          test = Exprs.or(test, Equality.of(f, selector, new Value.Data(value), arm));
        } else if (value.type().equals(Places.typeOf(selector))) {
          test =
              Exprs.or(test, Exprs.binary(Operator.EQUAL, ((Value.Data) selector).expr(), value));
        }
      }
      ExpressionTree guard = Patterns.guard(arm);
      if (i == cases.size() - 1
          && guard == null
          && !test.equals(Exprs.FALSE)
          && Lists.any(cases, Patterns::hasPattern)) {
        // Java has checked that such a switch covers every value.
        test = Exprs.TRUE;
      }
      List<? extends CaseTree> onward = cases.subList(i, cases.size());
      Runnable run =
          () -> {
            onward.stream().takeWhile(next -> !Stmts.endsInJump(f.out())).forEach(this::body);
            Jumps.jump(f, new Stmt.Break(label, f.span(arm)));
          };
      Conditionals.branch(
          f,
          f.fold(test),
          arm,
          () ->
              Conditionals.branch(
                  f,
                  guard == null ? Exprs.TRUE : Conditionals.condition(f, guard),
                  arm,
                  run,
                  () -> {}),
          () -> {});
    }
  }

  private void select(Expr selector) {
    List<Stmt.Case> arms = new ArrayList<>();
    List<Expr.Literal> values = new ArrayList<>();
    boolean isDefault = false;
    for (int i = 0; i < cases.size(); i++) {
      CaseTree arm = cases.get(i);
      values.addAll(values(arm));
      isDefault |= Patterns.isDefault(arm);
      List<Stmt> body = new ArrayList<>();
      f.aliases.branches(List.of(() -> f.into(body, () -> body(arm)), () -> {}));
      if ((!body.isEmpty() || i == cases.size() - 1)
          && (isDefault || !values.isEmpty() || !arms.isEmpty())) {
        arms.add(new Stmt.Case(values, isDefault, body));
        values = new ArrayList<>();
        isDefault = false;
      }
    }
    List<Stmt.Case> separate = separate(arms);
    if (separate == null) {
      fallThrough(selector, arms);
    } else {
      emit(
          selector,
          label,
          Lists.map(
              separate,
              arm ->
                  new Stmt.Case(
                      arm.values(), arm.isDefault(), Jumps.withoutLastBreak(arm.body(), label))));
    }
  }

  /** Ends fall-through by repeating what is fallen into; null if that is more than a few lines. */
  private static @Nullable List<Stmt.Case> separate(List<Stmt.Case> arms) {
    List<Stmt.Case> result = new ArrayList<>(arms);
    for (int i = arms.size() - 2; i >= 0; i--) {
      Stmt.Case arm = arms.get(i);
      List<Stmt> tail = result.get(i + 1).body();
      if (completes(arm.body())) {
        if (tail.size() > REPEATED
            || Lists.any(
                tail,
                statement -> statement instanceof Stmt.Declare || !statement.blocks().isEmpty())) {
          return null;
        }
        result.set(
            i,
            new Stmt.Case(
                arm.values(),
                arm.isDefault(),
                Stream.concat(arm.body().stream(), tail.stream()).toList()));
      }
    }
    return result;
  }

  /** Picks the first arm to run, and then runs each arm from that one on. */
  private void fallThrough(Expr selector, List<Stmt.Case> arms) {
    Span span = f.span(tree);
    Expr first =
        f.declare(
            new Variable("firstCase", Type.Scalar.INT, Variable.Kind.VAR),
            Exprs.of(arms.size()),
            span);
    List<Stmt.Case> picks = new ArrayList<>();
    List<Stmt> chain = new ArrayList<>();
    for (Stmt.Case arm : arms) {
      Expr number = Exprs.of(picks.size());
      picks.add(
          new Stmt.Case(
              arm.values(), arm.isDefault(), List.of(new Stmt.Assign(first, number, span))));
      chain.add(
          new Stmt.If(
              Exprs.binary(Operator.LESS_EQUAL, first, number), arm.body(), List.of(), span));
    }
    emit(selector, new Label("pick"), picks);
    Jumps.block(f, label, chain);
  }

  private void emit(Expr selector, Label name, List<Stmt.Case> arms) {
    List<Stmt.Case> all = new ArrayList<>(arms);
    all.removeIf(arm -> !arm.isDefault() && arm.values().isEmpty());
    if (!Lists.any(all, Stmt.Case::isDefault)) {
      boolean exhaustive =
          selector.type() instanceof Type.Enumeration type
              && all.stream().mapToInt(arm -> arm.values().size()).sum() == type.constants().size();
      Stmt.Case last =
          exhaustive ? all.remove(all.size() - 1) : new Stmt.Case(List.of(), true, List.of());
      all.add(new Stmt.Case(last.values(), true, last.body()));
    }
    f.emit(new Stmt.Switch(name, selector, all, f.span(tree)));
  }

  private static boolean completes(List<Stmt> statements) {
    if (!statements.isEmpty() && statements.get(statements.size() - 1) instanceof Stmt.If branch) {
      return completes(branch.then()) || completes(branch.otherwise());
    }
    return !Stmts.endsInJump(statements);
  }
}
