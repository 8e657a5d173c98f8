package dev.shadegrown.processor.lower.dispatch;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Kernels that only map element {@code i} of some arrays to element {@code i} of others. They are
 * bound by memory latency, so an invocation takes several items and loads them all before it
 * stores.
 */
public final class ElementwiseKernels {
  private static final int MAX_OPERATIONS = 1000;

  private ElementwiseKernels() {}

  /**
   * Whether a body always runs to its end, and cannot fail once its index is in every array's
   * range.
   */
  public static boolean fits(List<Stmt> body, Variable index, Map<Signature, Function> functions) {
    boolean straight =
        !Stmts.any(
            body,
            statement ->
                !(statement instanceof Stmt.Declare
                    || statement instanceof Stmt.Assign
                    || statement instanceof Stmt.If));
    return straight
        && index.type() instanceof Type.Scalar
        && !arrays(body).isEmpty()
        && safe(body, index, functions, new int[1]);
  }

  private static boolean safe(
      List<Stmt> body, Variable index, Map<Signature, Function> functions, int[] operations) {
    return !Stmts.any(
        body,
        statement ->
            statement instanceof Stmt.Report
                || Lists.any(
                    statement.expressions(),
                    whole ->
                        Exprs.any(
                            whole,
                            expr -> {
                              if (++operations[0] > MAX_OPERATIONS || Exprs.effects(expr)) {
                                return true;
                              } else if (expr instanceof Expr.Call call) {
                                return !safe(
                                    requireNonNull(functions.get(call.callee())).body(),
                                    index,
                                    functions,
                                    // The prelude's functions are mostly paths for rare arguments.
                                    call.callee().builtIn() ? new int[1] : operations);
                              } else if (expr instanceof Expr.Index access) {
                                boolean element =
                                    access.base() instanceof Expr.Read
                                        && access.base().type() instanceof Type.Array array
                                        && array.runtimeSized()
                                        && !(array.element() instanceof Type.Struct);
                                return !element
                                    || !Exprs.convert(index.type(), access.index())
                                        .equals(index.read());
                              }
                              return expr instanceof Expr.Binary binary
                                  && binary.op().divides()
                                  && Exprs.word(binary.type())
                                  && !(binary.right() instanceof Expr.Literal);
                            })));
  }

  public static Set<Expr> arrays(List<Stmt> body) {
    Set<Expr> arrays = new LinkedHashSet<>();
    Stmts.walkExpressions(
        body,
        expr -> {
          if (expr instanceof Expr.Index access) {
            arrays.add(access.base());
          }
        });
    return arrays;
  }

  /** Whether a statement stores an element that shares its word. */
  public static boolean storesSubword(Stmt statement, ShaderInterface shader) {
    return statement instanceof Stmt.Assign assign
        && assign.place() instanceof Expr.Index access
        && requireNonNull(shader.slot(requireNonNull(Exprs.root(access))).layout()).sharesWords();
  }

  /**
   * Runs each statement for all the items before the next. Elements that share words must be those
   * of neighbours, and are stored as one array.
   */
  public static List<Stmt> interleave(
      List<Stmt> body, Variable index, List<Expr> items, ShaderInterface shader) {
    List<Stmt> result = new ArrayList<>();
    List<Rewriter> copies = new ArrayList<>();
    for (Expr item : items) {
      copies.add(
          new Rewriter(Map.of(index, item)).copying().simplifying(ElementwiseKernels::unchecked));
    }
    for (Stmt statement : body) {
      List<Stmt.Assign> stores = new ArrayList<>();
      for (Rewriter copy : copies) {
        if (!(statement instanceof Stmt.Assign)) {
          result.add(copy.statement(statement));
        } else if (statement instanceof Stmt.Assign assign) {
          Variable value = new Variable("value", assign.value().type(), Variable.Kind.LET);
          result.add(new Stmt.Declare(value, copy.expression(assign.value()), assign.span()));
          stores.add(new Stmt.Assign(copy.expression(assign.place()), value.read(), assign.span()));
        }
      }
      if (storesSubword(statement, shader)) {
        Stmt.Assign first = stores.get(0);
        Type run = new Type.Array(first.place().type(), stores.size());
        result.add(
            new Stmt.Assign(
                first.place(),
                new Expr.Construct(run, Lists.map(stores, Stmt.Assign::value)),
                first.span()));
      } else {
        result.addAll(stores);
      }
    }
    return result;
  }

  /** The caller has tested each item against every array's length. */
  private static Expr unchecked(Expr expr) {
    return expr instanceof Expr.Index access
        ? new Expr.Index(access.base(), access.index(), Check.NONE)
        : expr;
  }
}
