package dev.shadegrown.processor.lower.exact;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Workgroups;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes an {@code @Index} entry run exactly the items that were asked for. */
final class IndexGuard {
  private final ShaderDecl.Entry entry;
  private final ShaderInterface shader;
  private final @Nullable Faults faults;

  IndexGuard(ShaderDecl.Entry entry, ShaderInterface shader, @Nullable Faults faults) {
    this.entry = entry;
    this.shader = shader;
    this.faults = faults;
  }

  /** Guards a body, whose index parameter holds the raw global id. */
  List<Stmt> apply(List<Stmt> body) {
    Variable raw = entry.index();
    if (raw == null) {
      return body;
    }
    Workgroups workgroups = requireNonNull(shader.entry(entry).workgroups());
    int size = workgroups.size().get(0);
    int items = workgroups.items().get(0) / size;
    if (items == 1) {
      return item(
          raw,
          Exprs.binary(Operator.ADD, axes(shader.generated().origin(), raw.type()), raw.read()),
          body,
          new Stmt.Return(null, Span.NONE));
    }
    // A workgroup takes a run of items, and each of its invocations every size-th of them.
    Expr group = Exprs.binary(Operator.AND, Exprs.convert(Scalar.INT, raw.read()), Exprs.of(-size));
    Expr offset =
        Exprs.binary(
            Operator.ADD,
            Exprs.convert(Scalar.INT, raw.read()),
            Exprs.binary(Operator.MULTIPLY, group, Exprs.of(items - 1)));
    Variable first = new Variable("firstItem", Scalar.INT, Variable.Kind.LET);
    IntFunction<Expr> nth = n -> Exprs.binary(Operator.ADD, first.read(), Exprs.of(n * size));
    Expr whole =
        Exprs.binary(
            Operator.LESS, nth.apply(items - 1), axes(shader.generated().count(), Scalar.INT));
    for (Expr array : Streaming.arrays(body)) {
      whole =
          Exprs.binary(
              Operator.AND,
              whole,
              Exprs.binary(Operator.LESS, nth.apply(items - 1), new Expr.Length(array)));
    }
    Variable next = new Variable("nextItem", Scalar.INT, Variable.Kind.VAR);
    Label label = new Label("items");
    Stmt advance =
        new Stmt.Assign(
            next.read(), Exprs.binary(Operator.ADD, next.read(), Exprs.of(size)), Span.NONE);
    Stmt oneByOne =
        new Stmt.Loop(
            label,
            List.of(new Stmt.Declare(next, Exprs.of(0), Span.NONE)),
            Exprs.binary(Operator.NOT_EQUAL, next.read(), Exprs.of(items * size)),
            item(
                raw,
                Exprs.convert(raw.type(), Exprs.binary(Operator.ADD, first.read(), next.read())),
                body,
                new Stmt.Break(label, Span.NONE)),
            List.of(advance),
            Exprs.TRUE,
            Span.NONE);
    return List.of(
        new Stmt.Declare(
            first,
            Exprs.binary(Operator.ADD, axes(shader.generated().origin(), Scalar.INT), offset),
            Span.NONE),
        new Stmt.If(
            whole,
            Streaming.interleave(body, raw, IntStream.range(0, items).mapToObj(nth).toList()),
            List.of(oneByOne),
            Span.NONE));
  }

  private List<Stmt> item(Variable raw, Expr value, List<Stmt> body, Stmt skip) {
    Variable index = new Variable(raw.name(), raw.type(), Variable.Kind.LET, "", raw.span());
    Expr count = axes(shader.generated().count(), raw.type());
    Expr past = Exprs.binary(Operator.GREATER_EQUAL, index.read(), count);
    if (raw.type() instanceof Type.Vector) {
      past =
          new Expr.Apply(
              Builtin.of("any", "any($0)", "any($0)"), List.of(past), Scalar.BOOL, Span.NONE);
    }
    List<Stmt> result =
        new ArrayList<>(
            List.of(
                new Stmt.Declare(index, value, Span.NONE),
                new Stmt.If(past, List.of(skip), List.of(), Span.NONE)));
    if (faults != null) {
      result.add(faults.enter(index.read()));
    }
    result.addAll(Stmts.mapExpressions(body, expr -> Exprs.rename(expr, Map.of(raw, index))));
    return result;
  }

  /** The first axes of a generated member, which is as wide as the shader's widest index. */
  private static Expr axes(@Nullable Variable member, Type type) {
    Expr all = requireNonNull(member).read();
    int wanted = type instanceof Type.Vector vector ? vector.size() : 1;
    boolean wider = all.type() instanceof Type.Vector vector && vector.size() > wanted;
    return Exprs.convert(type, wider ? new Expr.Swizzle(all, "xyz".substring(0, wanted)) : all);
  }
}
