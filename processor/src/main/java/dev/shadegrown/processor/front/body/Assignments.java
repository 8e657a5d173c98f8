package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import java.util.List;
import java.util.function.Supplier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/** Assignments, compound assignments, increments and decrements. */
final class Assignments {
  private Assignments() {}

  /** Reads one; its value is worked out only if it is {@code used}. */
  static Value read(Frame f, ExpressionTree tree, boolean used) {
    ExpressionTree target = requireNonNull(TreeQueries.written(tree));
    TypeMirror type = f.mirror(target);
    if (tree instanceof AssignmentTree assignment) {
      ExpressionTree source = assignment.getExpression();
      Supplier<Value> right =
          () -> Conversions.assign(f, Expressions.value(f, source), type, source);
      if (f.construction != null
          && f.construction.builds(target)
          && f.element(target) instanceof VariableElement field) {
        f.construction.assign(field, source, right, tree);
        return used ? Names.read(f, target) : Value.Absent.VOID;
      }
      int[] found = {0};
      List<Value> sides =
          EvaluationOrder.values(
              f,
              List.of(
                  () -> slot(f, target),
                  () -> {
                    found[0] = f.aliases.now();
                    return right.get();
                  }));
      stillThere(f, sides.get(0), found[0], target);
      return finish(f, sides.get(0), sides.get(1), used, tree);
    }
    Value slot = slot(f, target);
    if (slot instanceof Value.Cell cell) {
      slot = new Value.Cell(EvaluationOrder.freezeIndices(f, cell.place()), cell.mark());
    }
    int found = f.aliases.now();
    Value.Data old = Expressions.data(f, Names.contents(f, slot, tree), tree);
    boolean postfix =
        tree.getKind() == Tree.Kind.POSTFIX_INCREMENT
            || tree.getKind() == Tree.Kind.POSTFIX_DECREMENT;
    Value before = used && postfix ? EvaluationOrder.freeze(f, old) : old;
    ExpressionTree source =
        tree instanceof CompoundAssignmentTree compound ? compound.getExpression() : null;
    List<Value> operands =
        EvaluationOrder.values(
            f,
            List.of(
                () -> before,
                () -> source == null ? new Value.Data(Exprs.of(1)) : Expressions.value(f, source)));
    stillThere(f, slot, found, target);
    Value result = Operations.apply(f, tree, operands.get(0), operands.get(1));
    Value stored = Conversions.cast(f, result, type, tree);
    if (source != null) {
      StrayLiterals.check(f, stored, type, List.of(target, source));
    }
    Value after = finish(f, slot, stored, used && !postfix, tree);
    return postfix ? before : after;
  }

  static Value slot(Frame f, ExpressionTree target) {
    if (target instanceof ArrayAccessTree access) {
      List<Value> operands =
          EvaluationOrder.of(f, List.of(access.getExpression(), access.getIndex()));
      return new Value.Cell(
          Places.element(f, operands.get(0), operands.get(1), target), Value.Mark.NONE);
    }
    if (Classes.isStatic(f.element(target))) {
      throw f.refuse(
          BodyTag.STATIC,
          target,
          "statics are constants in a shader, since invocations share no variables; write to a"
              + " storage buffer, or keep the state in an object");
    }
    Value slot = Names.slot(f, target);
    if (slot == Value.Absent.POISON) {
      throw new AbandonedStatement();
    }
    return slot;
  }

  /**
   * Java stores into the object that it found before the right side ran, even if that replaced it.
   */
  private static void stillThere(Frame f, Value slot, int found, Tree at) {
    if (slot instanceof Value.Cell cell && !(cell.place() instanceof Expr.Read)) {
      f.aliases.use(new Value.Ref(cell.place().operands().get(0), found), at);
    }
  }

  private static Value finish(Frame f, Value slot, Value value, boolean used, Tree at) {
    if (!used) {
      toSlot(f, slot, value, at);
      return Value.Absent.VOID;
    }
    Value kept = EvaluationOrder.freeze(f, slot);
    boolean local = kept instanceof Value.Cell cell && cell.place() instanceof Expr.Read;
    // Memory is not read back, since another invocation may write it too.
    Value result =
        value instanceof Value.Data data && !local
            ? new Value.Data(EvaluationOrder.share(f, data.expr(), "assigned"), data.mark())
            : value;
    toSlot(f, kept, result, at);
    return result instanceof Value.Data && !local ? result : Names.contents(f, kept, at);
  }

  static void toSlot(Frame f, Value slot, Value value, Tree at) {
    if (slot instanceof Value.Cell cell) {
      Places.store(f, cell.place(), value, at);
    } else if (slot instanceof Value.Rebindable variable) {
      Expr owner = variable.merge().owner();
      if (owner != null) {
        Places.store(f, owner, value, at);
      } else {
        variable.merge().put(value, at);
      }
    } else {
      // A field that starts as a case with no data can change once it has a tag.
      NeedsTags.request(f);
      throw f.refuse(
          BodyTag.RUNTIME_CHOICE,
          at,
          "this field holds a reference or a lambda, which a shader fixes at compile time; make it"
              + " final, and set it once in the constructor");
    }
  }
}
