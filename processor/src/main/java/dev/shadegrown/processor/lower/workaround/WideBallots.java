package dev.shadegrown.processor.lower.workaround;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Operation;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives {@code subgroupBallot} a variant that is built from {@code subgroupOr}. For Metal, naga
 * cuts a ballot to its first 32 votes, although a subgroup there may have 64 invocations.
 */
public final class WideBallots {
  /**
   * Of a condition and the invocation's index. WGSL takes a shift's count modulo 32; naga does not.
   */
  private static final String BY_OR =
      "vec4u(subgroupOr(select(vec2u(), vec2u(u32($0) << ($1 & 31u)), vec2u($1 >> 5u) =="
          + " vec2u(0u, 1u))), 0u, 0u)";

  private final Variable member = new Variable("member", Type.Scalar.UINT, Variable.Kind.PRIVATE);
  private final Helpers helpers = new Helpers();

  /** The functions that reach a ballot. */
  private final Set<Signature> voting = new HashSet<>();

  private WideBallots() {}

  public static Program lower(Program program) {
    WideBallots pass = new WideBallots();
    for (Function function : program.functions()) {
      if (Lists.any(function.contents().builtins(), WideBallots::isBallot)
          || (!pass.voting.isEmpty()
              && Lists.any(function.contents().callees(), pass.voting::contains))) {
        pass.voting.add(function.signature());
      }
    }
    return pass.voting.isEmpty()
        ? program
        : pass.helpers.addTo(program.mapBodies(function -> pass.lower(program, function)));
  }

  private List<Stmt> lower(Program program, Function function) {
    if (!voting.contains(function.signature())) {
      return function.body();
    }
    List<Stmt> body =
        Rewrites.bottomUp(function.body(), expr -> isBallot(expr) ? call(expr) : expr);
    for (Program.Entry entry : program.entries()) {
      if (entry.signature().equals(function.signature())) {
        Stmt start = new Stmt.Assign(member.read(), index(entry.decl().stage()), Span.NONE);
        return Rewrites.concat(List.of(start), body);
      }
    }
    return body;
  }

  private static boolean isBallot(Expr expr) {
    return expr instanceof Expr.Apply apply
        && apply.builtin().operation() == Operation.SUBGROUP_BALLOT;
  }

  private Expr call(Expr ballot) {
    return helpers.call(
        "ballot",
        "",
        ballot.type(),
        ballot.operands(),
        vote ->
            either(
                Rewrites.spell(BY_OR, ballot.type(), vote.get(0), member.read()),
                ballot.withOperands(vote)));
  }

  /**
   * The invocation's index in its subgroup. naga refuses that input in a workgroup of several
   * dimensions, but as a compute entry starts all invocations are active, and can be counted.
   */
  private Expr index(Stage stage) {
    if (stage != Stage.COMPUTE) {
      return SystemInputs.of(SystemValue.SUBGROUP_INDEX).read();
    }
    Expr counted = Rewrites.spell("subgroupExclusiveAdd(1u)", Type.Scalar.UINT);
    return helpers.call(
        "subgroupIndex",
        "",
        Type.Scalar.UINT,
        List.of(),
        none -> either(counted, Exprs.unsigned(0)));
  }

  private static List<Stmt> either(Expr variant, Expr usual) {
    Stmt test =
        Rewrites.when(VariantFlags.read(VariantFlag.BALLOT_BY_OR), Helpers.returning(variant));
    return Rewrites.concat(List.of(test), Helpers.returning(usual));
  }
}
