package dev.shadegrown.processor.lower.dispatch;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Slicing;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.DeadFunctions;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the entries that give the same result when they run on slices of their arrays. */
public final class SliceAnalysis {
  private final Variable index;
  private final Map<Variable, Slicing> sliced = new HashMap<>();

  /** The variables that are used in any other way. */
  private final Set<Variable> exposed = new HashSet<>();

  private boolean mayHaveLeft;

  private SliceAnalysis(Variable index) {
    this.index = index;
  }

  /** The {@link Slicing} of each slot; empty if there is none. */
  public static List<Slicing> of(Program program, Program.Entry entry, ShaderInterface shader) {
    Variable index = entry.decl().index();
    if (index == null
        || entry.decl().indexDimensions() > 1
        || entry.decl().parameters().size() > 1) {
      return List.of();
    }
    SliceAnalysis slices = new SliceAnalysis(index);
    Set<Signature> reached = new HashSet<>(List.of(entry.signature()));
    for (Function function : DeadFunctions.remove(program, reached).functions()) {
      if (function.raw() != null) {
        return List.of();
      }
      // A helper may be called in a loop, and an element that is read often belongs on the device.
      slices.statements(function.body(), function.signature() == entry.signature(), true);
    }
    if (slices.sliced.isEmpty()
        || slices.exposed.contains(index)
        || Lists.any(slices.sliced.keySet(), slices.exposed::contains)) {
      return List.of();
    }
    return Lists.map(
        shader.slots(), slot -> slices.sliced.getOrDefault(slot.variable(), Slicing.WHOLE));
  }

  /**
   * Notes the uses in statements.
   *
   * @param once whether an item runs them at most once
   * @param always whether it runs them unless it has returned
   */
  private void statements(List<Stmt> statements, boolean once, boolean always) {
    for (Stmt statement : statements) {
      boolean single = once && !(statement instanceof Stmt.Loop);
      List<Expr> expressions = statement.expressions();
      if (statement instanceof Stmt.Assign assign && single && isElement(assign.place())) {
        note(assign.place(), always && !mayHaveLeft ? Slicing.OVERWRITTEN : Slicing.UPDATED);
        expressions = List.of(assign.value());
      }
      expressions.forEach(expr -> expression(expr, single));
      statement.blocks().forEach(block -> statements(block, single, false));
      mayHaveLeft |= once && Stmts.any(List.of(statement), Stmt.Return.class::isInstance);
    }
  }

  private void expression(Expr expr, boolean once) {
    if (once && isElement(expr)) {
      note(expr, Slicing.READ);
    } else if (expr instanceof Expr.Read read) {
      exposed.add(read.variable());
    } else {
      expr.operands().forEach(operand -> expression(operand, once));
    }
  }

  private boolean isElement(Expr expr) {
    return expr instanceof Expr.Index access
        && access.base() instanceof Expr.Read read
        && read.variable().kind() == Variable.Kind.BINDING
        && access.base().type() instanceof Type.Array array
        && array.runtimeSized()
        && array.element() instanceof Type.Scalar
        && Exprs.convert(index.type(), access.index()).equals(index.read());
  }

  private void note(Expr element, Slicing use) {
    sliced.merge(requireNonNull(Exprs.root(element)), use, (a, b) -> a == b ? a : Slicing.UPDATED);
  }
}
