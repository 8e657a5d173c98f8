package dev.shadegrown.processor.lower.exact;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.Workgroups;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses how the runtime's variant maps {@code @Index} items to invocations. */
public final class IndexMapping {
  /** Enough loads in flight to fill a large GPU's memory bus. */
  private static final int STREAMED_ITEMS = 4;

  /** Short invocations end faster than a GPU can start small workgroups. */
  private static final List<List<Integer>> WIDE =
      List.of(List.of(256, 1, 1), List.of(32, 8, 1), List.of(8, 8, 4));

  /** Invocations that loop may differ in length, so their groups are smaller, and compact. */
  private static final List<List<Integer>> NARROW =
      List.of(List.of(128, 1, 1), List.of(8, 16, 1), List.of(4, 4, 8));

  private IndexMapping() {}

  /** The workgroups of a compute entry. */
  public static Workgroups of(Program program, ShaderDecl.Entry decl) {
    Variable index = decl.index();
    if (index == null || decl.sizeStated() || decl.parameters().size() > 1) {
      return Workgroups.declared(decl);
    }
    Signature entry =
        program.entries().stream()
            .filter(candidate -> candidate.decl().name().equals(decl.name()))
            .findFirst()
            .orElseThrow()
            .signature();
    Map<Signature, Function> functions = Unrolling.lower(program).index();
    Set<Signature> looping = new HashSet<>();
    for (Function function : functions.values()) {
      boolean[] loops = {Stmts.any(function.body(), Stmt.Loop.class::isInstance)};
      Stmts.walkExpressions(
          function.body(),
          expr -> loops[0] |= expr instanceof Expr.Call call && looping.contains(call.callee()));
      if (loops[0]) {
        looping.add(function.signature());
      }
    }
    List<Integer> size = (looping.contains(entry) ? NARROW : WIDE).get(decl.indexDimensions() - 1);
    boolean streams =
        !looping.contains(entry)
            && decl.indexDimensions() == 1
            && Streaming.fits(requireNonNull(functions.get(entry)).body(), index, functions);
    return new Workgroups(size, streams ? List.of(size.get(0) * STREAMED_ITEMS, 1, 1) : size);
  }
}
