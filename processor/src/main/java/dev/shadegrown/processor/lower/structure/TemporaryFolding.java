package dev.shadegrown.processor.lower.structure;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Contents;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.target.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Folds a temporary that is used once into the statement that follows it, and drops one that is not
 * used. A call with effects moves only where no order of evaluation could tell, since neither GLSL
 * nor naga keeps Java's. After this pass, expressions may have effects.
 */
final class TemporaryFolding {
  /** Keeps lines readable and the pass linear. */
  private static final int MAX_FOLDS = 16;

  private final Target target;
  private Map<Variable, Integer> uses = new HashMap<>();

  private final Program program;

  /** Whether it has raw code, which may store anywhere. */
  private final boolean opaque;

  /** The variables that the program stores into. Few folds need to know. */
  private @Nullable Set<Variable> stored;

  private TemporaryFolding(Program program, Target target) {
    this.program = program;
    this.target = target;
    opaque = Lists.any(program.functions(), function -> function.raw() != null);
  }

  static Program fold(Program program, Target target) {
    return program.mapBodies(new TemporaryFolding(program, target)::fold);
  }

  private List<Stmt> fold(Function function) {
    List<Stmt> body = function.body();
    if (!Stmts.any(body, it -> it instanceof Stmt.Declare declare && mayFold(declare.variable()))) {
      return body;
    }
    uses = new HashMap<>();
    Stmts.walk(body, statement -> statement.expressions().forEach(expr -> count(expr, 1)));
    return statements(body);
  }

  /** Whether a global may change while the shader runs. */
  private boolean written(Variable global) {
    if (stored == null) {
      stored = new HashSet<>();
      for (Function function : program.functions()) {
        addStored(function.contents(), stored);
      }
    }
    return opaque || stored.contains(global);
  }

  private static void addStored(Contents contents, Set<Variable> roots) {
    for (Stmt statement : contents.statements()) {
      if (statement instanceof Stmt.Assign assign) {
        roots.add(Exprs.root(assign.place()));
      }
    }
    for (Expr.Apply call : contents.builtins()) {
      if (call.builtin().effects()) {
        call.operands().forEach(operand -> roots.add(Exprs.root(operand)));
      }
    }
  }

  private void count(Expr expr, int times) {
    if (Exprs.isLeaf(expr)) {
      if (expr instanceof Expr.Read read && mayFold(read.variable())) {
        uses.merge(read.variable(), times, Integer::sum);
      }
      return;
    }
    List<Expr> operands = expr.operands();
    for (int i = 0; i < operands.size(); i++) {
      count(operands.get(i), target.uses(expr, i) == 1 ? times : 2);
    }
  }

  private List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt original : statements) {
      Stmt statement = Stmts.mapBlocks(original, this::statements);
      if (statement instanceof Stmt.Declare declare && usedTimes(declare, 0)) {
        if (!Exprs.effects(declare.value())) {
          continue;
        }
        statement = new Stmt.Evaluate(declare.value(), declare.span());
      }
      for (int folds = 0; folds < MAX_FOLDS && !result.isEmpty(); folds++) {
        if (!(result.get(result.size() - 1) instanceof Stmt.Declare held)
            || !usedTimes(held, 1)
            || !canFold(held, statement)) {
          break;
        }
        result.remove(result.size() - 1);
        statement = Stmts.mapOwn(statement, e -> inline(held, e));
      }
      result.add(statement);
    }
    return result;
  }

  private boolean usedTimes(Stmt.Declare declare, int times) {
    Variable variable = declare.variable();
    return mayFold(variable) && uses.getOrDefault(variable, 0) == times;
  }

  private static boolean mayFold(Variable variable) {
    return variable.temporary() && variable.kind() == Variable.Kind.LET;
  }

  private boolean canFold(Stmt.Declare held, Stmt statement) {
    List<Expr> own = statement.expressions();
    if (statement instanceof Stmt.Loop || !Lists.any(own, e -> reads(e, held))) {
      return false;
    }
    if (Lists.any(own, e -> depth(inline(held, e)) > Hoisting.MAX_DEPTH)) {
      return false;
    }
    boolean nestedEffects =
        Lists.any(own, e -> Lists.any(e.operands(), o -> Exprs.any(o, Exprs::effects)))
            || (own.size() > 1 && Lists.any(own, Exprs::effects));
    boolean ordered =
        Exprs.any(held.value(), Exprs::effects)
            || (nestedEffects && Exprs.any(held.value(), part -> changeable(part, own)));
    List<Expr> evaluated =
        statement instanceof Stmt.Assign assign
            ? Rewrites.concat(indices(assign.place()), List.of(assign.value()))
            : own;
    return Lists.all(evaluated, expr -> admits(expr, held, ordered));
  }

  /**
   * Whether the held value may be computed within {@code expr}.
   *
   * @param ordered whether effects are involved, so that all else must be beyond their reach
   */
  private boolean admits(Expr expr, Stmt.Declare held, boolean ordered) {
    if (!reads(expr, held)) {
      return !ordered || !Exprs.any(expr, part -> changeable(part, List.of(held.value())));
    }
    List<Expr> operands = expr.operands();
    for (int i = 0; i < operands.size(); i++) {
      boolean barred =
          (conditional(expr, i) && Exprs.any(held.value(), TemporaryFolding::placeMatters))
              || (expr instanceof Expr.Index && i == 0 && Exprs.root(held.value()) == null);
      if ((barred && reads(operands.get(i), held)) || !admits(operands.get(i), held, ordered)) {
        return false;
      }
    }
    return true;
  }

  private boolean conditional(Expr expr, int operand) {
    if (expr instanceof Expr.Apply apply) {
      String text = target.template(apply.builtin()).text();
      return text.contains("?") || text.contains("&&") || text.contains("||");
    }
    return operand > 0
        && (expr instanceof Expr.Select
            || (expr instanceof Expr.Binary binary && binary.op().logical()));
  }

  /** Whether an operation must not come under a condition. A helper may take derivatives. */
  private static boolean placeMatters(Expr expr) {
    return expr instanceof Expr.Call
        || Exprs.effects(expr)
        || (expr instanceof Expr.Apply apply && apply.builtin().has(Trait.DERIVATIVE));
  }

  /** Whether an operation could affect the other expressions, or be affected by them. */
  private boolean changeable(Expr expr, List<Expr> others) {
    if (expr instanceof Expr.Read read) {
      return switch (read.variable().kind()) {
        case LET, PARAMETER, CONSTANT, OVERRIDE -> false;
        case VAR, POINTER -> Lists.any(others, other -> Exprs.any(other, e -> passes(e, read)));
        default -> written(read.variable());
      };
    }
    return expr instanceof Expr.Call
        || Exprs.effects(expr)
        || (expr instanceof Expr.Apply apply && apply.builtin().has(Trait.READS_MEMORY));
  }

  private static boolean passes(Expr expr, Expr local) {
    return Exprs.effects(expr) && expr.operands().contains(local);
  }

  private static List<Expr> indices(Expr place) {
    List<Expr> operands = place.operands();
    return operands.isEmpty()
        ? operands
        : Rewrites.concat(indices(operands.get(0)), operands.subList(1, operands.size()));
  }

  private static boolean reads(Expr expr, Stmt.Declare held) {
    return Exprs.any(expr, held.variable().read()::equals);
  }

  private static Expr inline(Stmt.Declare held, Expr expr) {
    return Rewrites.bottomUp(expr, e -> held.variable().read().equals(e) ? held.value() : e);
  }

  private static int depth(Expr expr) {
    int deepest = 0;
    for (Expr operand : expr.operands()) {
      deepest = Math.max(deepest, depth(operand));
    }
    return 1 + deepest;
  }
}
