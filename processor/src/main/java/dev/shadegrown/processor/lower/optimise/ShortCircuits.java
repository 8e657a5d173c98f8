package dev.shadegrown.processor.lower.optimise;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts {@code a && b} back together where the front end spelled it as a branch. Once checks are
 * dropped, {@code b} is harmless even to a compiler that evaluates it regardless, as naga does,
 * provided that it has no effects and no loop.
 */
public final class ShortCircuits {
  private final Set<Signature> looping = new HashSet<>();

  private ShortCircuits() {}

  /** Rewrites a program that has no run-time checks. */
  public static Program rejoin(Program program) {
    ShortCircuits pass = new ShortCircuits();
    return program.mapBodies(pass::function);
  }

  private List<Stmt> function(Function function) {
    if (Stmts.any(
        function.body(), s -> s instanceof Stmt.Loop || !Lists.all(s.expressions(), this::ends))) {
      looping.add(function.signature());
    }
    List<Stmt> body = join(function.body());
    Set<Variable> assigned = new HashSet<>();
    Stmts.walk(
        body,
        statement -> {
          if (statement instanceof Stmt.Assign assign) {
            assigned.add(Exprs.root(assign.place()));
          }
        });
    // What is no longer assigned becomes a value, which a later pass may fold.
    return new Rewriter()
        .declaring(
            declare -> {
              Variable flag = declare.variable();
              boolean settled =
                  flag.temporary()
                      && flag.kind() == Variable.Kind.VAR
                      && flag.type() == Type.Scalar.BOOL
                      && !assigned.contains(flag);
              return settled
                  ? Variable.temporary(flag.name(), flag.type(), Variable.Kind.LET)
                  : flag;
            })
        .foldingMembers()
        .statements(body);
  }

  private List<Stmt> join(List<Stmt> statements) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt original : statements) {
      Stmt statement = Stmts.mapBlocks(original, this::join);
      Stmt joined = null;
      if (!result.isEmpty()
          && result.get(result.size() - 1) instanceof Stmt.Declare flag
          && statement instanceof Stmt.If branch) {
        joined = join(flag, branch);
      }
      if (joined == null) {
        result.add(statement);
      } else {
        result.set(result.size() - 1, joined);
      }
    }
    return result;
  }

  /** Matches {@code var flag = a; if (flag) flag = b;} and the same with {@code !flag}. */
  private @Nullable Stmt join(Stmt.Declare flag, Stmt.If branch) {
    Expr read = flag.variable().read();
    boolean and = branch.condition().equals(read);
    if (!flag.variable().temporary()
        || !(and || branch.condition().equals(new Expr.Unary('!', read)))
        || !branch.otherwise().isEmpty()
        || branch.then().size() != 1
        || !(branch.then().get(0) instanceof Stmt.Assign assign)
        || !assign.place().equals(read)
        || Exprs.effects(flag.value())
        || Exprs.effects(assign.value())
        || Exprs.any(assign.value(), read::equals)
        || !ends(assign.value())) {
      return null;
    }
    Operator op = and ? Operator.LOGICAL_AND : Operator.LOGICAL_OR;
    return new Stmt.Declare(
        flag.variable(), Exprs.binary(op, flag.value(), assign.value()), flag.span());
  }

  private boolean ends(Expr expr) {
    return !Exprs.any(
        expr, part -> part instanceof Expr.Call call && looping.contains(call.callee()));
  }
}
