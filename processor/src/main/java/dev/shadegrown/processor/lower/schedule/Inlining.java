package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.var;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes one body of an entry and its helpers, so that an analysis sees their loops and indices. It
 * drops the positions of expressions, and the checks that a dispatch can rule out.
 */
final class Inlining {
  /** In expression nodes. Schedules copy the code many times, and javac's time must stay short. */
  private static final int MAX_SIZE = 1200;

  private final Map<Signature, Function> functions;
  private final Predicate<Expr> varies;
  private final @Nullable KeptChecks checks;
  private int size;

  /** See {@link LoopForms#lower} for {@code varies}. */
  Inlining(
      Map<Signature, Function> functions, Predicate<Expr> varies, @Nullable KeptChecks checks) {
    this.functions = functions;
    this.varies = varies;
    this.checks = checks;
  }

  /** A copy of a function's body with these values for its parameters. */
  List<Stmt> body(Signature function, Map<Variable, Expr> arguments) {
    return body(function, requireNonNull(functions.get(function)).body(), arguments);
  }

  private List<Stmt> body(Signature function, List<Stmt> given, Map<Variable, Expr> arguments) {
    List<Stmt> body = given;
    size += ItemCode.size(body);
    if (size > MAX_SIZE) {
      throw new Obstacle(function.span(), "the code is too long to copy");
    }
    body = LoopForms.lower(GuardClauses.lower(body), varies);
    body = checks == null ? body : checks.insert(body);
    return Stmts.flatMap(
        new Rewriter(arguments).copying().simplifying(Inlining::bare).statements(body),
        this::statement);
  }

  private List<Stmt> statement(Stmt statement) {
    if (statement instanceof Stmt.Report) {
      return List.of();
    } else if (statement instanceof Stmt.Loop) {
      return List.of(statement);
    }
    List<Stmt> out = new ArrayList<>();
    List<Expr> expressions =
        Lists.map(statement.expressions(), it -> Rewrites.bottomUp(it, part -> inline(part, out)));
    if (!(statement instanceof Stmt.Evaluate) || Exprs.effects(expressions.get(0))) {
      out.add(statement.with(expressions, statement.blocks()));
    }
    return out;
  }

  private Expr inline(Expr expr, List<Stmt> out) {
    if (!(expr instanceof Expr.Call call) || call.callee().builtIn()) {
      return expr;
    }
    List<Stmt> body = withOneExit(requireNonNull(functions.get(call.callee())));
    boolean returns = call.type() != Scalar.VOID;
    if (CountedLoop.jumpsOut(returns ? body.subList(0, body.size() - 1) : body)) {
      return expr;
    }
    Map<Variable, Expr> arguments = new HashMap<>();
    for (Variable parameter : call.callee().parameters()) {
      Expr value = call.operands().get(arguments.size());
      boolean place = parameter.kind() == Variable.Kind.POINTER || parameter.type().opaque();
      arguments.put(parameter, place ? value : let(parameter.name(), value, out));
    }
    out.addAll(body(call.callee(), body, arguments));
    if (!returns) {
      return Exprs.FALSE;
    }
    Expr result = out.remove(out.size() - 1).expressions().get(0);
    return Exprs.effects(result) ? let("result", result, out) : result;
  }

  /** A body whose only return is its last statement, unless some other cannot be nested. */
  private static List<Stmt> withOneExit(Function function) {
    List<Stmt> body = GuardClauses.lower(function.body());
    Type type = function.signature().result();
    if (type == Scalar.VOID
        || (Stmts.endsInJump(body) && !CountedLoop.jumpsOut(body.subList(0, body.size() - 1)))) {
      return body;
    }
    List<Stmt> out = new ArrayList<>();
    Expr result = var("result", Exprs.zero(type), out);
    out.addAll(
        GuardClauses.lower(
            Stmts.flatMap(
                body,
                it ->
                    it instanceof Stmt.Return exit
                        ? List.of(
                            set(result, requireNonNull(exit.value())),
                            new Stmt.Return(null, Span.NONE))
                        : List.of(it))));
    out.add(new Stmt.Return(result, Span.NONE));
    return out;
  }

  private static Expr bare(Expr expr) {
    if (expr instanceof Expr.Binary it) {
      return new Expr.Binary(it.op(), it.left(), it.right(), it.type(), Span.NONE, Check.NONE);
    } else if (expr instanceof Expr.Index it) {
      return new Expr.Index(it.base(), it.index(), Check.NONE);
    } else if (expr instanceof Expr.Call it) {
      return new Expr.Call(it.callee(), it.operands(), Span.NONE);
    } else if (expr instanceof Expr.Apply it) {
      return new Expr.Apply(it.builtin(), it.operands(), it.type(), Span.NONE);
    } else if (expr instanceof Expr.Swizzle it
        && it.components().length() == 1
        && it.base() instanceof Expr.Construct vector
        && vector.type() instanceof Type.Vector type
        && vector.operands().size() == type.size()) {
      return vector.operands().get("xyzw".indexOf(it.components()));
    }
    return expr;
  }
}
