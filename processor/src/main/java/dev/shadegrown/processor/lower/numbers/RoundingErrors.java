package dev.shadegrown.processor.lower.numbers;

import static dev.shadegrown.processor.lower.numbers.FloatSteps.key;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps every step of float code that recovers a rounding error, such as Kahan's sum, TwoSum or
 * rounding by a large constant. Drivers treat float algebra as exact, and would make those zero.
 *
 * <p>Such code has a sum in which a term cancels, once variables are replaced by the sums that they
 * were given. Each result in the outermost loop around it, or else in the function's code outside
 * loops, then passes through a barrier.
 */
public final class RoundingErrors {
  /** How many assignments a term is followed through; TwoSum needs two. */
  private static final int DEPTH = 2;

  /** Bounds the work on long sums, and on variables that are assigned in many places. */
  private static final int MAX_TERMS = 64;

  /** A summand, known by its {@link #key}. */
  private record Term(Object key, boolean negative) {}

  private final Map<Object, List<Expr>> assigned = new HashMap<>();
  private final Helpers helpers;

  private RoundingErrors(Helpers helpers) {
    this.helpers = helpers;
  }

  public static Program keep(Program program) {
    Helpers helpers = new Helpers();
    return helpers.addTo(
        program.mapBodies(
            function ->
                function.signature().builtIn()
                    ? function.body()
                    : new RoundingErrors(helpers).function(function.body())));
  }

  private List<Stmt> function(List<Stmt> body) {
    Stmts.walk(body, this::note);
    return region(body, recovers(body, false));
  }

  private void note(Stmt statement) {
    Expr value =
        statement instanceof Stmt.Declare || statement instanceof Stmt.Assign
            ? statement.expressions().get(statement.expressions().size() - 1)
            : null;
    if (value != null && isFloat(value)) {
      Expr place =
          statement instanceof Stmt.Declare declare
              ? declare.variable().read()
              : ((Stmt.Assign) statement).place();
      assigned.computeIfAbsent(key(place), unused -> new ArrayList<>()).add(value);
    }
  }

  private boolean recovers(List<Stmt> statements, boolean inLoops) {
    for (Stmt statement : statements) {
      if ((inLoops || !(statement instanceof Stmt.Loop))
          && (Lists.any(statement.expressions(), expr -> Exprs.any(expr, this::cancels))
              || Lists.any(statement.blocks(), block -> recovers(block, inLoops)))) {
        return true;
      }
    }
    return false;
  }

  private List<Stmt> region(List<Stmt> statements, boolean keeps) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Loop) {
        result.add(recovers(List.of(statement), true) ? keepAll(statement) : statement);
      } else {
        result.add(
            Stmts.mapBlocks(keeps ? keepOwn(statement) : statement, block -> region(block, keeps)));
      }
    }
    return result;
  }

  private Stmt keepAll(Stmt statement) {
    return Stmts.mapBlocks(keepOwn(statement), block -> Lists.map(block, this::keepAll));
  }

  private Stmt keepOwn(Stmt statement) {
    if (statement instanceof Stmt.Assign assign && isShared(assign.place())) {
      // The outermost step stays bare, so that t[k] += e is still an accumulation.
      return new Stmt.Assign(
          assign.place(),
          Exprs.mapOperands(
              assign.value(), part -> key(part).equals(key(assign.place())) ? part : keep(part)),
          assign.span());
    }
    return statement.with(Lists.map(statement.expressions(), this::keep), statement.blocks());
  }

  private static boolean isShared(Expr place) {
    Variable root = Exprs.root(place);
    return root != null && !root.local();
  }

  private Expr keep(Expr expr) {
    if (isFma(expr) && cancels(expr)) {
      return productError(Lists.map(expr.operands(), this::keep));
    }
    Expr inner = Exprs.mapOperands(expr, this::keep);
    // A driver sees what a parameter, a call or a slot that was just stored to is made of.
    Variable root = Exprs.root(expr);
    boolean made =
        root != null
            ? root.kind() == Variable.Kind.PARAMETER || root.kind() == Variable.Kind.BINDING
            : expr instanceof Expr.Binary || (expr instanceof Expr.Call && !Exprs.effects(expr));
    return made && isFloat(expr) ? barrier(inner) : inner;
  }

  private Expr barrier(Expr value) {
    return FloatSteps.barrier(helpers, value);
  }

  /**
   * {@code fma(a, b, c)} where c nearly cancels the product, by Dekker's split: a GPU's may not
   * fuse.
   */
  private Expr productError(List<Expr> given) {
    Builtin upper =
        Builtin.of(
            "upper",
            "bitcast<f32>(bitcast<i32>($0) & -4096)",
            "intBitsToFloat(floatBitsToInt($0) & -4096)");
    return helpers.call(
        "productError",
        "",
        Scalar.FLOAT,
        given,
        operands -> {
          List<Stmt> body = new ArrayList<>();
          List<List<Expr>> halves = new ArrayList<>();
          for (Expr factor : operands.subList(0, 2)) {
            Expr head =
                Rewrites.hold(
                    "head", new Expr.Apply(upper, List.of(factor), Scalar.FLOAT, Span.NONE), body);
            Expr tail = barrier(Exprs.binary(Operator.SUBTRACT, factor, head));
            halves.add(List.of(head, Rewrites.hold("tail", tail, body)));
          }
          Expr sum = operands.get(2);
          for (Expr left : halves.get(0)) {
            for (Expr right : halves.get(1)) {
              sum =
                  barrier(
                      Exprs.binary(
                          Operator.ADD, sum, Exprs.binary(Operator.MULTIPLY, left, right)));
            }
          }
          return Rewrites.concat(body, Helpers.returning(sum));
        });
  }

  private static boolean isFloat(Expr expr) {
    return expr.type().scalar() == Scalar.FLOAT && !(expr.type() instanceof Type.Matrix);
  }

  private static boolean isSum(Expr expr) {
    return expr instanceof Expr.Binary binary
        && (binary.op() == Operator.ADD || binary.op() == Operator.SUBTRACT);
  }

  private static boolean isFma(Expr expr) {
    return expr instanceof Expr.Apply apply
        && apply.builtin().name().equals("fma")
        && apply.type() == Scalar.FLOAT;
  }

  /** Whether one side of a sum is the negation of a term in the other side. */
  private boolean cancels(Expr expr) {
    if (isFma(expr)) {
      List<Expr> operands = expr.operands();
      return holds(
          operands.get(2), Exprs.binary(Operator.MULTIPLY, operands.get(0), operands.get(1)), true);
    } else if (!isSum(expr) || !isFloat(expr)) {
      return false;
    }
    Expr.Binary sum = (Expr.Binary) expr;
    boolean negated = sum.op() == Operator.ADD;
    return holds(sum.left(), sum.right(), negated) || holds(sum.right(), sum.left(), negated);
  }

  private boolean holds(Expr whole, Expr part, boolean negated) {
    if (!isSum(whole) && !(whole instanceof Expr.Unary) && Exprs.root(whole) == null) {
      return false;
    }
    Set<Term> terms = new HashSet<>();
    collect(whole, false, DEPTH, terms);
    Term wanted = term(part, negated);
    // A small constant that comes and goes is an offset, and rounds nothing off.
    return !(wanted.key instanceof Float size && size < 256) && terms.contains(wanted);
  }

  private void collect(Expr expr, boolean negative, int depth, Set<Term> terms) {
    if (terms.size() >= MAX_TERMS) {
      return;
    }
    terms.add(term(expr, negative));
    if (isSum(expr)) {
      Expr.Binary sum = (Expr.Binary) expr;
      collect(sum.left(), negative, depth, terms);
      collect(sum.right(), negative != (sum.op() == Operator.SUBTRACT), depth, terms);
    } else if (expr instanceof Expr.Unary unary) {
      collect(unary.operand(), !negative, depth, terms);
    } else if (depth > 0 && Exprs.root(expr) != null) {
      List<Expr> values = assigned.getOrDefault(key(expr), List.of());
      for (Expr value : values.subList(0, Math.min(values.size(), 8))) {
        collect(value, negative, depth - 1, terms);
      }
    }
  }

  private static Term term(Expr expr, boolean negative) {
    if (expr instanceof Expr.Literal literal && literal.value() instanceof Float number) {
      return new Term(Math.abs(number), negative != (number < 0));
    }
    return expr instanceof Expr.Unary unary
        ? term(unary.operand(), !negative)
        : new Term(key(expr), negative);
  }
}
