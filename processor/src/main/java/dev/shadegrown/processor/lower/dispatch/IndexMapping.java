package dev.shadegrown.processor.lower.dispatch;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.WideOperation;
import dev.shadegrown.processor.layout.Workgroups;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Chooses how the runtime's variant maps {@code @Index} items to invocations. */
public final class IndexMapping {
  /**
   * The items of a short invocation, in a large dispatch: enough loads in flight to fill a large
   * GPU's memory bus, and enough neighbours that a stencil shares most of its loads.
   */
  public static final int ITEMS = 4;

  /** In expression nodes, with calls inlined. Longer code gains too little for its copies. */
  private static final int SHORT = 1000;

  /** The size of a float function of {@code Math}, without its paths for rare arguments. */
  private static final int FLOAT_MATH = 150;

  /**
   * Neighbours in memory fill a row of 32 lanes, and groups are not so small as to be slow to
   * start.
   */
  private static final List<List<Integer>> WIDE =
      List.of(List.of(256, 1, 1), List.of(32, 4, 1), List.of(32, 2, 2));

  /** Where invocations differ in length, groups are smaller, and compact. */
  private static final List<List<Integer>> NARROW =
      List.of(List.of(128, 1, 1), List.of(8, 16, 1), List.of(4, 4, 8));

  /** What a function amounts to once it is unrolled and its calls are inlined. */
  private static final class Weight {
    boolean loops;

    /** Whether a loop may end at another iteration in each invocation. */
    boolean diverges;

    long size;
  }

  private final Program program;
  private final Map<Signature, Weight> weights = new HashMap<>();

  /** Takes the program with its short loops unrolled. */
  public IndexMapping(Program program) {
    this.program = program;
  }

  /** The workgroups of a compute entry. */
  public Workgroups of(ShaderDecl.Entry decl) {
    if (decl.index() == null || decl.sizeStated() || decl.parameters().size() > 1) {
      return Workgroups.declared(decl);
    }
    Weight weight = weigh(decl);
    List<Integer> size =
        (weight.diverges || (weight.loops && decl.indexDimensions() == 1) ? NARROW : WIDE)
            .get(decl.indexDimensions() - 1);
    List<Integer> items = new ArrayList<>(size);
    int axis = decl.indexDimensions() == 1 ? 0 : 1;
    items.set(axis, size.get(axis) * (weight.loops || weight.size > SHORT ? 1 : ITEMS));
    return new Workgroups(size, List.copyOf(items));
  }

  private Weight weigh(ShaderDecl.Entry decl) {
    if (weights.isEmpty()) {
      program.functions().forEach(this::weigh);
    }
    return requireNonNull(
        weights.get(
            Lists.filter(program.entries(), entry -> entry.decl().name().equals(decl.name()))
                .get(0)
                .signature()));
  }

  private void weigh(Function function) {
    Weight weight = new Weight();
    weight.loops = Stmts.any(function.body(), Stmt.Loop.class::isInstance);
    weight.diverges =
        Stmts.any(
            function.body(), statement -> statement instanceof Stmt.Loop loop && diverges(loop));
    // What the compiler cannot see keeps one item.
    weight.size = function.raw() == null ? 0 : SHORT;
    Stmts.walkExpressions(
        function.body(),
        expr -> {
          weight.size +=
              needsOwnInvocation(expr)
                  ? SHORT
                  : Math.max(WideOperation.nativeSize(expr), WideOperation.size(expr) / 4);
          if (expr instanceof Expr.Call call) {
            Weight callee = requireNonNull(weights.get(call.callee()));
            weight.loops |= callee.loops;
            weight.diverges |= callee.diverges;
            boolean math = call.callee().builtIn() && call.type() == Type.Scalar.FLOAT;
            weight.size += Math.min(callee.size, math ? FLOAT_MATH : SHORT);
          }
        });
    weights.put(function.signature(), weight);
  }

  /** A subgroup's work does, and a record in a buffer is enough loads for one. */
  private static boolean needsOwnInvocation(Expr expr) {
    Variable root =
        expr instanceof Expr.Index && expr.type() instanceof Type.Struct ? Exprs.root(expr) : null;
    return (root != null && root.kind() == Variable.Kind.BINDING)
        || (expr instanceof Expr.Apply apply && apply.builtin().has(Trait.SUBGROUP));
  }

  /** All but a plain count, with no way out, is taken to. */
  private static boolean diverges(Stmt.Loop loop) {
    return !(loop.condition() instanceof Expr.Binary test
            && test.op().comparison()
            && Exprs.word(test.left().type()))
        || loop.update().isEmpty()
        || Stmts.any(
            loop.body(), inner -> inner instanceof Stmt.Break || inner instanceof Stmt.Return);
  }
}
