package dev.shadegrown.processor.lower.optimise;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Evaluates a short right side of {@code &&} or {@code ||} either way, in a pipeline with no
 * checks. Its loads then start with the others, and not after the left side's have come back.
 */
public final class ConditionSpeculation {
  private static final int MAX_SIZE = 100;

  private final CodeSize sizes = new CodeSize(MAX_SIZE);
  private final Expr unchecked;

  private ConditionSpeculation(Expr unchecked) {
    this.unchecked = unchecked;
  }

  public static Program lower(Program program, ShaderInterface shader) {
    Expr unchecked = shader.generated().unchecked();
    if (unchecked == null
        || Lists.any(program.functions(), function -> function.raw() != null)
        || Lists.any(program.entries(), entry -> entry.decl().stage() != Stage.COMPUTE)) {
      return program;
    }
    ConditionSpeculation pass = new ConditionSpeculation(unchecked);
    return program.mapBodies(
        function -> {
          pass.sizes.add(function.signature(), function.body());
          return Stmts.flatMap(function.body(), statement -> List.of(pass.statement(statement)));
        });
  }

  /** The front end writes {@code a && b} as {@code var t = a; if (t) { t = b; }}. */
  private Stmt statement(Stmt statement) {
    if (!(statement instanceof Stmt.If branch
        && branch.otherwise().isEmpty()
        && !branch.then().isEmpty())) {
      return statement;
    }
    boolean or = branch.condition() instanceof Expr.Unary;
    Expr result = or ? Exprs.not(branch.condition()) : branch.condition();
    List<Stmt> steps = new ArrayList<>(branch.then());
    if (!(result instanceof Expr.Read read
        && read.variable().temporary()
        && steps.remove(steps.size() - 1) instanceof Stmt.Assign last
        && last.place().equals(result)
        && sizes.of(branch.then()) <= MAX_SIZE
        && isHarmless(steps, last.value()))) {
      return statement;
    }
    Expr both = Exprs.binary(or ? Operator.OR : Operator.AND, result, last.value());
    steps.add(new Stmt.Assign(result, both, last.span()));
    return new Stmt.If(
        Exprs.binary(Operator.OR, branch.condition(), unchecked), steps, List.of(), branch.span());
  }

  /** Whether some steps and a value change nothing but what the steps declare. */
  private static boolean isHarmless(List<Stmt> steps, Expr value) {
    Set<Variable> own = new HashSet<>();
    return !Exprs.any(value, Exprs::effects)
        && !Stmts.any(
            steps,
            step -> {
              if (step instanceof Stmt.Declare declare) {
                own.add(declare.variable());
              }
              return !(step instanceof Stmt.Declare
                      || step instanceof Stmt.Assign
                      || step instanceof Stmt.If)
                  || !own.containsAll(Stmts.changedBy(step))
                  || Lists.any(step.expressions(), expr -> Exprs.any(expr, Exprs::effects));
            });
  }
}
