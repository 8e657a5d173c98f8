package dev.shadegrown.processor.lower.check;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides whether an entry runs with quick checks first. A quick check is one instruction where a
 * precise one is four, but an invocation can start again only if it has changed nothing it reads.
 */
final class QuickChecks {
  /** Fewer checks than this cost too little to be worth a second copy of the code. */
  private static final int WORTHWHILE_CHECKS = 5;

  /** Past this, doubling the driver's compile time costs more than the checks. */
  private static final int MAX_STATEMENTS = 3000;

  /**
   * What running some code amounts to.
   *
   * @param changes whether it changes something that a second run could see
   * @param forbids whether it can check after such a change, or works with other invocations
   */
  private record Run(long checks, long statements, boolean changes, boolean forbids) {
    static final Run NOTHING = new Run(0, 0, false, false);

    Run then(Run next) {
      return new Run(
          checks + next.checks,
          statements + next.statements,
          changes || next.changes,
          forbids || next.forbids || (changes && next.checks > 0));
    }

    Run repeated() {
      return new Run(checks * WORTHWHILE_CHECKS, statements, changes, then(this).forbids).capped();
    }

    Run capped() {
      return new Run(
          Math.min(checks, WORTHWHILE_CHECKS),
          Math.min(statements, MAX_STATEMENTS),
          changes,
          forbids);
    }
  }

  private final Map<Signature, Function> functions;
  private final Map<Signature, Run> runs = new HashMap<>();
  private final Reach reach;

  private QuickChecks(Map<Signature, Function> functions, Reach reach) {
    this.functions = functions;
    this.reach = reach;
  }

  /** Judges an entry by its precise lowering. */
  static boolean pays(List<Stmt> body, Map<Signature, Function> functions, Reach reach) {
    if (reach.raw() || Cooperation.in(reach.functions())) {
      return false;
    }
    Run run = new QuickChecks(functions, reach).run(body);
    return !run.forbids() && run.checks() >= WORTHWHILE_CHECKS && run.statements() < MAX_STATEMENTS;
  }

  private Run run(List<Stmt> statements) {
    return statements.stream().map(this::run).reduce(Run.NOTHING, Run::then).capped();
  }

  private Run run(Stmt statement) {
    if (OriginTracking.made(statement)) {
      return Run.NOTHING;
    }
    List<Run> steps = new ArrayList<>();
    statement.expressions().forEach(whole -> Exprs.walk(whole, expr -> steps.add(run(expr))));
    if (statement instanceof Stmt.Assign assign) {
      Variable root = requireNonNull(Exprs.root(assign.place()));
      boolean seen =
          root.kind() == Variable.Kind.WORKGROUP
              || (root.kind() == Variable.Kind.BINDING && reach.reads(root));
      steps.add(new Run(FailureReporting.records(assign) ? 1 : 0, 0, seen, false));
    }
    statement.blocks().forEach(block -> steps.add(run(block)));
    Run run = steps.stream().reduce(new Run(0, 1, false, false), Run::then);
    return statement instanceof Stmt.Loop ? run.repeated() : run;
  }

  private Run run(Expr expr) {
    if (expr instanceof Expr.Apply apply && apply.builtin().has(Trait.WRITES)) {
      Variable root = requireNonNull(Exprs.root(apply.operands().get(0)));
      return new Run(0, 0, !root.type().opaque() || reach.reads(root), false);
    }
    if (!(expr instanceof Expr.Call call) || !functions.containsKey(call.callee())) {
      return Run.NOTHING;
    }
    Run known = runs.get(call.callee());
    if (known == null) {
      known = run(requireNonNull(functions.get(call.callee())).body());
      runs.put(call.callee(), known);
    }
    return known;
  }
}
