package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Declares local variables and parameters. */
final class Locals {
  private Locals() {}

  static void declare(Frame f, VariableTree tree) {
    VariableElement variable = (VariableElement) f.element(tree);
    ExpressionTree initializer = tree.getInitializer();
    if (f.hoisted.contains(variable)) {
      if (initializer != null) {
        Assignments.toSlot(
            f,
            requireNonNull(f.locals.get(variable)),
            Conversions.assign(
                f, Expressions.value(f, initializer), variable.asType(), initializer),
            tree);
      }
      return;
    }
    f.locals.put(variable, Value.Absent.POISON);
    if (initializer == null) {
      declareBlank(f, variable, tree);
    } else if (!(variable.getConstantValue() instanceof String)) {
      int mark = f.out().size();
      Value value =
          initializer instanceof NewArrayTree array
              ? ArrayCreation.read(f, array, variable)
              : Expressions.value(f, initializer);
      Value converted = Conversions.assign(f, value, variable.asType(), initializer);
      if (!adopt(f, variable, converted, mark, tree)) {
        bind(f, variable, converted, tree, true);
      }
    }
  }

  /** Declares a variable whose first value comes later. */
  static void declareBlank(Frame f, VariableElement variable, Tree at) {
    Type.Scalar primitive = Conversions.primitive(f, variable.asType());

    if (primitive == null) {
      f.locals.put(
          variable, new Value.Rebindable(new BranchMerge(f, f.out(), name(variable), false)));
    } else {
      f.locals.put(variable, cell(f, variable, Exprs.zero(Conversions.computed(primitive)), at));
    }
  }

  /** Binds a parameter, which needs no declaration of its own unless it is assigned. */
  static void parameter(Frame f, VariableElement variable, Value value, Tree at) {
    f.locals.put(variable, Value.Absent.POISON);
    f.attempt(() -> bind(f, variable, value, at, false));
  }

  static void bind(Frame f, VariableElement variable, Value value, Tree at, boolean named) {
    if (value instanceof Value.Composite composite
        && composite.identity() instanceof Tree closure) {
      f.context.closureNames.putIfAbsent(closure, name(variable));
    }
    f.locals.put(
        variable,
        f.reassigned.contains(variable)
            ? assignable(f, variable, SealedValues.adapt(f, value, variable.asType(), at), at)
            : fixed(f, variable, value, at, named));
  }

  private static Value assignable(Frame f, VariableElement variable, Value value, Tree at) {
    if (value instanceof Value.Data data) {
      return cell(f, variable, data.expr(), at);
    } else if (value instanceof Value.Fresh fresh) {
      return cell(f, variable, fresh.expr(), at);
    }
    BranchMerge merge = new BranchMerge(f, f.out(), name(variable), false);
    merge.put(value, at);
    return new Value.Rebindable(merge);
  }

  /** What a variable that is never assigned again stands for. */
  static Value fixed(Frame f, VariableElement variable, Value value, Tree at, boolean named) {
    if (value instanceof Value.Data data) {
      Expr expr = data.expr();
      // A double that stays a literal can still be folded into a float.
      if (named && !(expr.type() == Type.Scalar.DOUBLE && expr instanceof Expr.Literal)) {
        Variable let = variable(f, variable, expr.type(), Variable.Kind.LET, at);
        Expr known = f.context.evaluator.valueOf(expr);
        if (known != null) {
          f.context.evaluator.define(let, known);
        } else {
          f.context.pipelineValues.define(let, expr);
        }
        expr = f.declare(let, expr, f.span(at));
      }
      return new Value.Data(expr, mark(variable, data.mark()));
    } else if (value instanceof Value.Fresh fresh) {
      return new Value.Ref(cell(f, variable, fresh.expr(), at).place(), f.aliases.now());
    }
    return value instanceof Value.Ref ref && named ? Places.keep(f, ref, at) : value;
  }

  static Value.Cell cell(Frame f, VariableElement variable, Expr value, Tree at) {
    Expr place =
        f.declare(variable(f, variable, value.type(), Variable.Kind.VAR, at), value, f.span(at));
    return new Value.Cell(place, mark(variable, Value.Mark.NONE));
  }

  /** Lets the temporary that an initialiser ended in be the variable, under the variable's name. */
  private static boolean adopt(Frame f, VariableElement variable, Value value, int mark, Tree at) {
    Expr expr =
        value instanceof Value.Data data
            ? data.expr()
            : value instanceof Value.Fresh fresh ? fresh.expr() : null;
    if (!(expr instanceof Expr.Read read && read.variable().temporary())) {
      return false;
    }
    List<Stmt> made = f.out().subList(mark, f.out().size());
    Predicate<Stmt> declares =
        statement ->
            statement instanceof Stmt.Declare declare && declare.variable().equals(read.variable());

    if (!Lists.any(made, declares)) {
      return false;
    }
    boolean assignable = f.reassigned.contains(variable);
    Variable.Kind kind =
        assignable || value instanceof Value.Fresh ? Variable.Kind.VAR : read.variable().kind();
    Variable named = variable(f, variable, expr.type(), kind, at);
    List<Stmt> renamed =
        Stmts.flatMap(
            made,
            statement -> {
              if (statement instanceof Stmt.Declare declare && declares.test(declare)) {
                return List.of(new Stmt.Declare(named, declare.value(), f.span(at)));
              }
              return List.of(
                  statement instanceof Stmt.Assign assign && assign.place().equals(read)
                      ? new Stmt.Assign(named.read(), assign.value(), assign.span())
                      : statement);
            });
    boolean[] stillUsed = {false};
    Stmts.walkExpressions(renamed, part -> stillUsed[0] |= part.equals(read));
    if (stillUsed[0]) {
      return false;
    }
    made.clear();
    f.out().addAll(renamed);
    f.aliases.create(named, f.aliases.now());
    Value.Mark inherited =
        value instanceof Value.Data data && !assignable ? data.mark() : Value.Mark.NONE;
    Value.Cell cell = new Value.Cell(named.read(), mark(variable, inherited));
    f.locals.put(variable, assignable ? cell : Names.contents(f, cell, at));
    return true;
  }

  private static Variable variable(
      Frame f, VariableElement variable, Type type, Variable.Kind kind, Tree at) {
    return new Variable(name(variable), type, kind, "", f.span(at));
  }

  static String name(Element variable) {
    return variable.getSimpleName().length() == 0 ? "unused" : variable.getSimpleName().toString();
  }

  private static Value.Mark mark(VariableElement variable, Value.Mark otherwise) {
    return Annotations.has(variable, "Unsigned") && variable.asType().getKind() == TypeKind.INT
        ? Value.Mark.UNSIGNED
        : otherwise;
  }
}
