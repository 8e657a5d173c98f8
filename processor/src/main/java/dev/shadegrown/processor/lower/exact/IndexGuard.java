package dev.shadegrown.processor.lower.exact;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Workgroups;
import dev.shadegrown.processor.lower.common.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes an {@code @Index} entry run exactly the items that were asked for. */
final class IndexGuard {
  private static final Stmt RETURN = new Stmt.Return(null, Span.NONE);

  private final ShaderDecl.Entry entry;
  private final ShaderInterface shader;

  IndexGuard(ShaderDecl.Entry entry, ShaderInterface shader) {
    this.entry = entry;
    this.shader = shader;
  }

  /** Guards a body, whose index parameter holds the item's distance from the origin. */
  List<Stmt> apply(List<Stmt> body, @Nullable Faults faults) {
    Variable raw = entry.index();
    if (raw == null) {
      return body;
    }
    Variable index = new Variable(raw.name(), raw.type(), Variable.Kind.LET, "", raw.span());
    List<Stmt> result = new ArrayList<>();
    result.add(new Stmt.Declare(index, fromOrigin(raw.read()), Span.NONE));
    result.add(leaveIfPast(index.read()));
    if (faults != null) {
      result.add(faults.enter(index.read()));
    }
    result.addAll(Stmts.mapExpressions(body, expr -> Exprs.rename(expr, Map.of(raw, index))));
    return result;
  }

  /** Whether an invocation of a large dispatch takes several items. */
  boolean takesMany() {
    Workgroups workgroups = shader.entry(entry).workgroups();
    return workgroups != null && !workgroups.items().equals(workgroups.size());
  }

  /**
   * Calls a guarded body for each item of the invocation. Leaving at the first that is past the end
   * lets a driver see that each runs only after those before, and share their loads and arithmetic.
   */
  List<Stmt> items(Signature item) {
    Variable raw = requireNonNull(entry.index());
    Variable first = new Variable("firstItem", raw.type(), Variable.Kind.LET);
    Expr one = Exprs.binary(Operator.EQUAL, many(), Exprs.of(0));
    List<Stmt> result = new ArrayList<>();
    result.add(new Stmt.Declare(first, new Expr.Select(one, raw.read(), firstOfMany()), Span.NONE));
    for (int n = 0; n < IndexMapping.ITEMS; n++) {
      Expr next = nth(first.read(), n);
      result.add(leaveIfPast(fromOrigin(next)));
      result.add(new Stmt.Evaluate(new Expr.Call(item, List.of(next), Span.NONE), Span.NONE));
      if (n == 0) {
        result.add(Rewrites.when(one, RETURN));
      }
    }
    return result;
  }

  /**
   * For a body that streams, the code that does all of an invocation's items at once, if it can.
   */
  List<Stmt> streamed(List<Stmt> body, Map<Signature, Function> functions) {
    Variable raw = requireNonNull(entry.index());
    if (raw.type() instanceof Type.Vector || !Streaming.fits(body, raw, functions)) {
      return List.of();
    }
    Variable first = new Variable("start", Scalar.INT, Variable.Kind.LET);
    List<Expr> items = new ArrayList<>();
    while (items.size() < IndexMapping.ITEMS) {
      items.add(nth(first.read(), items.size()));
    }
    Expr last = items.get(items.size() - 1);
    Expr whole =
        Exprs.binary(
            Operator.AND,
            Exprs.binary(Operator.NOT_EQUAL, many(), Exprs.of(0)),
            Exprs.binary(Operator.LESS, last, axes(shader.generated().count(), Scalar.INT)));
    for (Expr array : Streaming.arrays(body)) {
      whole =
          Exprs.binary(
              Operator.AND, whole, Exprs.binary(Operator.LESS, last, new Expr.Length(array)));
    }
    List<Stmt> together = Rewrites.concat(Streaming.interleave(body, raw, items), List.of(RETURN));
    return List.of(
        new Stmt.Declare(first, Exprs.convert(Scalar.INT, fromOrigin(firstOfMany())), Span.NONE),
        new Stmt.If(whole, together, List.of(), Span.NONE));
  }

  /**
   * On one axis, a workgroup takes a run of items and its invocations take turns, so that they load
   * side by side. On more, an invocation takes a column of neighbours.
   */
  private Expr firstOfMany() {
    Expr raw = requireNonNull(entry.index()).read();
    if (raw.type() instanceof Type.Vector) {
      return Exprs.binary(Operator.MULTIPLY, raw, constant(raw.type(), 1, IndexMapping.ITEMS));
    }
    Expr group = Exprs.binary(Operator.AND, raw, new Expr.Literal(raw.type(), -width()));
    Expr others = new Expr.Literal(raw.type(), IndexMapping.ITEMS - 1);
    return Exprs.binary(Operator.ADD, raw, Exprs.binary(Operator.MULTIPLY, group, others));
  }

  private Expr nth(Expr first, int n) {
    Type type = first.type();
    Expr distance =
        type instanceof Type.Vector ? constant(type, 0, n) : new Expr.Literal(type, n * width());
    return n == 0 ? first : Exprs.binary(Operator.ADD, first, distance);
  }

  private static Expr constant(Type vector, int others, int y) {
    List<Expr> parts = new ArrayList<>();
    while (parts.size() < ((Type.Vector) vector).size()) {
      parts.add(new Expr.Literal(vector.scalar(), parts.size() == 1 ? y : others));
    }
    return new Expr.Construct(vector, parts);
  }

  private int width() {
    return requireNonNull(shader.entry(entry).workgroups()).size().get(0);
  }

  private Expr many() {
    return requireNonNull(shader.generated().many()).read();
  }

  private Expr fromOrigin(Expr distance) {
    return Exprs.binary(Operator.ADD, axes(shader.generated().origin(), distance.type()), distance);
  }

  private Stmt leaveIfPast(Expr index) {
    Expr past =
        Exprs.binary(Operator.GREATER_EQUAL, index, axes(shader.generated().count(), index.type()));
    if (index.type() instanceof Type.Vector) {
      past =
          new Expr.Apply(
              Builtin.of("any", "any($0)", "any($0)"), List.of(past), Scalar.BOOL, Span.NONE);
    }
    return Rewrites.when(past, RETURN);
  }

  /** The first axes of a generated member, which is as wide as the shader's widest index. */
  private static Expr axes(@Nullable Variable member, Type type) {
    Expr all = requireNonNull(member).read();
    int wanted = type instanceof Type.Vector vector ? vector.size() : 1;
    boolean wider = all.type() instanceof Type.Vector vector && vector.size() > wanted;
    return Exprs.convert(type, wider ? new Expr.Swizzle(all, "xyz".substring(0, wanted)) : all);
  }
}
