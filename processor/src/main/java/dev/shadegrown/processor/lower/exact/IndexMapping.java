package dev.shadegrown.processor.lower.exact;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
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
  static final int ITEMS = 4;

  /** In expression nodes, with calls inlined. Longer code gains too little for its copies. */
  private static final int SHORT = 1000;

  /** Short invocations end faster than a GPU can start small workgroups. */
  private static final List<List<Integer>> WIDE =
      List.of(List.of(256, 1, 1), List.of(32, 8, 1), List.of(8, 8, 4));

  /** Invocations that loop may differ in length, so their groups are smaller, and compact. */
  private static final List<List<Integer>> NARROW =
      List.of(List.of(128, 1, 1), List.of(8, 16, 1), List.of(4, 4, 8));

  /** What a function amounts to once it is unrolled and its calls are inlined. */
  private static final class Weight {
    boolean loops;
    long size;
  }

  private final Program program;
  private final Map<Signature, Weight> weights = new HashMap<>();

  public IndexMapping(Program program) {
    this.program = program;
  }

  /** The workgroups of a compute entry. */
  public Workgroups of(ShaderDecl.Entry decl) {
    if (decl.index() == null || decl.sizeStated() || decl.parameters().size() > 1) {
      return Workgroups.declared(decl);
    }
    Weight weight = weigh(decl);
    List<Integer> size = (weight.loops ? NARROW : WIDE).get(decl.indexDimensions() - 1);
    List<Integer> items = new ArrayList<>(size);
    int axis = decl.indexDimensions() == 1 ? 0 : 1;
    items.set(axis, size.get(axis) * (weight.loops || weight.size > SHORT ? 1 : ITEMS));
    return new Workgroups(size, List.copyOf(items));
  }

  private Weight weigh(ShaderDecl.Entry decl) {
    if (weights.isEmpty()) {
      Unrolling.lower(program).functions().forEach(this::weigh);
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
    // What the compiler cannot see, or what speaks to other invocations, keeps one item.
    weight.size = function.raw() == null ? 0 : SHORT;
    Stmts.walkExpressions(
        function.body(),
        expr -> {
          weight.size +=
              expr instanceof Expr.Apply apply && apply.builtin().has(Trait.SUBGROUP) ? SHORT : 1;
          if (expr instanceof Expr.Call call) {
            Weight callee = requireNonNull(weights.get(call.callee()));
            weight.loops |= callee.loops;
            weight.size += Math.min(callee.size, SHORT);
          }
        });
    weights.put(function.signature(), weight);
  }
}
