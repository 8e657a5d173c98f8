package dev.shadegrown.processor.front.body;

import com.sun.source.tree.ExpressionTree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Keeps Java's left-to-right evaluation, when a later operand changes what an earlier one read. */
final class EvaluationOrder {
  private EvaluationOrder() {}

  /** Evaluates operands in order; each is read even if another has an error. */
  static List<Value> values(Frame f, List<Supplier<Value>> operands) {
    List<Value> values = new ArrayList<>();
    boolean refused = false;
    int frozen = 0;
    for (Supplier<Value> operand : operands) {
      int mark = f.out().size();
      int writes = f.writes;
      try {
        Value value = operand.get();
        if (f.writes != writes) {
          List<Value> earlier = values.subList(frozen, values.size());
          f.out().addAll(mark, f.capture(() -> earlier.replaceAll(pending -> freeze(f, pending))));
          frozen = values.size();
        }
        values.add(value);
      } catch (AbandonedStatement e) {
        refused = true;
      }
    }
    if (refused) {
      throw new AbandonedStatement();
    }
    return values;
  }

  static List<Value> of(Frame f, List<? extends ExpressionTree> trees) {
    return values(f, suppliers(f, trees));
  }

  static List<Supplier<Value>> suppliers(Frame f, List<? extends ExpressionTree> trees) {
    return Lists.map(trees, tree -> () -> Expressions.value(f, tree));
  }

  /** A value that later writes cannot change; of a reference, only its indices are fixed. */
  static Value freeze(Frame f, Value value) {
    if (value instanceof Value.Data data) {
      return new Value.Data(freeze(f, data.expr()), data.mark());
    } else if (value instanceof Value.Fresh fresh) {
      return new Value.Fresh(freeze(f, fresh.expr()));
    } else if (value instanceof Value.Ref ref) {
      return new Value.Ref(freezeIndices(f, ref.place()), ref.born());
    } else if (value instanceof Value.Cell cell) {
      return new Value.Cell(freezeIndices(f, cell.place()), cell.mark());
    } else if (value instanceof Value.Composite composite) {
      Map<Object, Value> parts = new LinkedHashMap<>(composite.parts());
      parts.replaceAll((key, part) -> freeze(f, part));
      return new Value.Composite(composite.identity(), parts);
    }
    return value;
  }

  static Expr freeze(Frame f, Expr expr) {
    if (!Exprs.any(expr, part -> changes(f, part))) {
      return expr;
    }

    return f.temporary(nameFor(expr), expr, Variable.Kind.LET);
  }

  /** A value that is cheap to name many times, and that later writes cannot change. */
  static Expr share(Frame f, Expr expr, String name) {
    boolean plain =
        !Exprs.any(
            expr,
            part ->
                changes(f, part)
                    || !(part instanceof Expr.Read
                        || part instanceof Expr.Literal
                        || part instanceof Expr.Field
                        || part instanceof Expr.Swizzle
                        || part instanceof Expr.Convert));
    if (plain) {
      return expr;
    }
    Variable held = Variable.temporary(name, expr.type(), Variable.Kind.LET);
    f.context.pipelineValues.define(held, expr);
    return f.declare(held, expr, Span.NONE);
  }

  /** A value to keep in a composite, where it is named many times and needs an owner. */
  static Value settle(Frame f, Value value, String name) {
    if (value instanceof Value.Data data) {
      return new Value.Data(share(f, data.expr(), name), data.mark());
    }
    return value instanceof Value.Fresh fresh ? Places.house(f, fresh, name) : freeze(f, value);
  }

  static Expr freezeIndices(Frame f, Expr place) {
    if (place instanceof Expr.Index index) {
      Expr base = freezeIndices(f, index.base());
      return new Expr.Index(base, share(f, index.index(), "index"), index.check());
    }
    return place instanceof Expr.Field field
        ? new Expr.Field(freezeIndices(f, field.base()), field.index())
        : place;
  }

  /** Whether evaluating this part later could give another value, or another first failure. */
  private static boolean changes(Frame f, Expr part) {
    if (part instanceof Expr.Read read) {
      return switch (read.variable().kind()) {
        case VAR, POINTER, WORKGROUP, PRIVATE -> true;
        case BINDING -> f.context.writable.contains(read.variable());
        default -> false;
      };
    }
    return part instanceof Expr.Call
        || part instanceof Expr.Index
        || (part instanceof Expr.Binary binary
            && binary.op().divides()
            && Exprs.word(binary.type()))
        || (part instanceof Expr.Apply apply && !apply.builtin().pure());
  }

  static String nameFor(Expr expr) {
    if (expr instanceof Expr.Call call) {
      String name = call.callee().name();
      return name.endsWith("_new")
          ? "created"
          : name.substring(name.lastIndexOf('_') + 1) + (name.contains("_") ? "" : "Result");
    }
    Variable root = Exprs.root(expr);
    return root == null ? "operand" : root.name() + "Before";
  }
}
