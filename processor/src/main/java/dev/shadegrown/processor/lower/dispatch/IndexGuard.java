package dev.shadegrown.processor.lower.dispatch;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Folding;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.layout.Workgroups;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes an {@code @Index} entry run exactly the items that were asked for. */
public final class IndexGuard {

  private final ShaderDecl.Entry entry;
  private final ShaderInterface shader;
  private final Expr globalId;

  /** The entry's parameter, which holds the global id. */
  private final Variable raw;

  /** The entry's body, if it is {@linkplain ElementwiseKernels#fits elementwise}. */
  private final @Nullable List<Stmt> streamed;

  /** Whether an invocation takes neighbours, which fill whole words. */
  private final boolean packs;

  public IndexGuard(
      ShaderDecl.Entry entry,
      ShaderInterface shader,
      Expr globalId,
      @Nullable List<Stmt> streamed) {
    this.globalId = globalId;
    this.streamed = streamed;
    raw = requireNonNull(entry.index());
    packs =
        streamed != null
            && Lists.any(
                streamed, statement -> ElementwiseKernels.storesSubword(statement, shader));
    this.entry = entry;
    this.shader = shader;
  }

  /** Whether an invocation of a large dispatch takes several items. */
  public boolean takesMany() {
    Workgroups workgroups = requireNonNull(shader.entry(entry).workgroups());
    return !workgroups.items().equals(workgroups.size());
  }

  /** The code of an invocation that takes one item, from code whose parameter is the item. */
  public List<Stmt> one(List<Stmt> body) {
    Variable index = new Variable(raw.name(), raw.type(), Variable.Kind.LET, "", raw.span());
    return Rewrites.concat(
        List.of(
            new Stmt.Declare(index, fromOrigin(invocation()), Span.NONE),
            Rewrites.when(past(index.read()), new Stmt.Return(null, Span.NONE))),
        new Rewriter(Map.of(raw, index.read())).statements(body));
  }

  /**
   * The code of an invocation that takes many items. Where it has all of them, no test lies between
   * them, so that a driver starts their loads together and shares their arithmetic.
   */
  public List<Stmt> many(Signature item, DeferredStores stores) {
    Variable first = new Variable("firstItem", raw.type(), Variable.Kind.LET);
    Expr end = requireNonNull(shader.generated().many()).read();
    Expr many = Exprs.binary(Operator.NOT_EQUAL, end, Exprs.of(0));
    List<Expr> items = itemsFrom(first.read());
    Expr last = items.get(items.size() - 1);
    // On a busy GPU, each instruction before the first load costs as much as several after it.
    Expr whole = Exprs.not(past(last, endingAt(end, last.type())));
    List<Stmt> together = stores.after(Lists.map(items, index -> call(item, index)));
    if (streamed != null) {
      Expr unchecked = requireNonNull(shader.generated().unchecked());
      for (Expr array : ElementwiseKernels.arrays(streamed)) {
        Expr inside =
            Exprs.binary(Operator.LESS, Exprs.convert(Scalar.INT, last), new Expr.Length(array));
        whole = Exprs.binary(Operator.AND, whole, Exprs.binary(Operator.OR, inside, unchecked));
      }
      if (Stmts.anyExpression(streamed, shader.generated().objects()::hasOrigin)) {
        // The interleaved code has no checks, and so keeps no origins.
        Expr untracked = Exprs.not(VariantFlags.read(VariantFlag.ORIGINS));
        whole = Exprs.binary(Operator.AND, whole, untracked);
      }
      if (packs) {
        whole = Exprs.binary(Operator.AND, whole, shader.generated().arrays().nothingIsSliced());
      }
      // This changes no value, but shows the driver that the items share their words.
      Expr aligned =
          Exprs.binary(
              Operator.AND, first.read(), new Expr.Literal(raw.type(), -IndexMapping.ITEMS));
      together =
          ElementwiseKernels.interleave(streamed, raw, packs ? itemsFrom(aligned) : items, shader);
    }
    Expr start = fromOrigin(new Expr.Select(many, firstOfMany(), invocation()));
    return List.of(
        new Stmt.Declare(first, start, Span.NONE),
        new Stmt.If(
            whole, together, List.of(oneByOne(item, stores, first.read(), many)), Span.NONE));
  }

  private List<Expr> itemsFrom(Expr first) {
    List<Expr> items = new ArrayList<>(List.of(first));
    while (items.size() < IndexMapping.ITEMS) {
      items.add(nth(first, Exprs.of(items.size())));
    }
    return items;
  }

  private Stmt oneByOne(Signature item, DeferredStores stores, Expr first, Expr many) {
    Variable n = new Variable("n", Scalar.INT, Variable.Kind.VAR);
    Expr index = nth(first, n.read());
    Expr next = Exprs.binary(Operator.ADD, n.read(), Exprs.of(1));
    return new Stmt.Loop(
        new Label("items"),
        List.of(new Stmt.Declare(n, Exprs.of(0), Span.NONE)),
        Exprs.not(past(index)),
        stores.after(List.of(call(item, index))),
        List.of(new Stmt.Assign(n.read(), next, Span.NONE)),
        Exprs.binary(
            Operator.AND,
            many,
            Exprs.binary(Operator.LESS, n.read(), Exprs.of(IndexMapping.ITEMS))),
        Span.NONE);
  }

  private static Stmt call(Signature item, Expr index) {
    return new Stmt.Evaluate(new Expr.Call(item, List.of(index), Span.NONE), Span.NONE);
  }

  /**
   * The invocation's place in its dispatch. The runtime folds a line that is too long into rows.
   */
  private Expr invocation() {
    Expr id = raw.read();
    if (shader.variant() != Variant.RUNTIME || id.type() instanceof Type.Vector) {
      return id;
    }
    List<Variable> sizes = entry.workgroupSizeFrom();
    Expr row = Exprs.convert(id.type(), Exprs.component(globalId, 1));
    Expr groups = Exprs.binary(Operator.MULTIPLY, row, new Expr.Literal(id.type(), Folding.ROW));
    Expr width =
        Exprs.convert(id.type(), sizes.isEmpty() ? Exprs.of(width()) : sizes.get(0).read());
    return Exprs.binary(Operator.ADD, id, Exprs.binary(Operator.MULTIPLY, groups, width));
  }

  /**
   * On one axis, a workgroup takes a run of items and its invocations take turns, so that they load
   * side by side. On more, an invocation takes a column of neighbours.
   */
  private Expr firstOfMany() {
    Expr id = invocation();
    if (id.type() instanceof Type.Vector) {
      return Exprs.binary(Operator.MULTIPLY, id, constant(id.type(), 1, IndexMapping.ITEMS));
    }
    Expr group = Exprs.binary(Operator.AND, id, new Expr.Literal(id.type(), -stride()));
    Expr others = new Expr.Literal(id.type(), IndexMapping.ITEMS - 1);
    return Exprs.binary(Operator.ADD, id, Exprs.binary(Operator.MULTIPLY, group, others));
  }

  private Expr nth(Expr first, Expr n) {
    Type type = first.type();
    Integer known = Exprs.intValue(n);
    int times = known == null ? 1 : known;
    Expr step =
        type instanceof Type.Vector
            ? constant(type, 0, times)
            : new Expr.Literal(type, times * stride());
    return Exprs.binary(
        Operator.ADD,
        first,
        known != null
            ? step
            : Exprs.binary(Operator.MULTIPLY, step, Exprs.convert(type.scalar(), n)));
  }

  private static Expr constant(Type vector, int others, int y) {
    List<Expr> parts = new ArrayList<>();
    while (parts.size() < ((Type.Vector) vector).size()) {
      parts.add(new Expr.Literal(vector.scalar(), parts.size() == 1 ? y : others));
    }
    return new Expr.Construct(vector, parts);
  }

  private int stride() {
    return packs ? 1 : width();
  }

  private int width() {
    return requireNonNull(shader.entry(entry).workgroups()).size().get(0);
  }

  private Expr fromOrigin(Expr distance) {
    return Exprs.binary(Operator.ADD, axes(shader.generated().origin(), distance.type()), distance);
  }

  private Expr past(Expr index) {
    return past(index, axes(shader.generated().count(), index.type()));
  }

  private static Expr past(Expr index, Expr counts) {
    return Builtins.any(Exprs.binary(Operator.GREATER_EQUAL, index, counts));
  }

  /** The counts, with another for the axis along which an invocation takes its items. */
  private Expr endingAt(Expr end, Type type) {
    Expr replaced = Exprs.convert(type.scalar(), end);
    if (!(type instanceof Type.Vector vector)) {
      return replaced;
    }
    Expr counts = requireNonNull(shader.generated().count()).read();
    return new Expr.Construct(
        type,
        Lists.generate(
            vector.size(),
            axis ->
                axis == 1
                    ? replaced
                    : Exprs.convert(type.scalar(), Exprs.component(counts, axis))));
  }

  /** The first axes of a generated member, which is as wide as the shader's widest index. */
  private static Expr axes(@Nullable Variable member, Type type) {
    Expr all = requireNonNull(member).read();
    int wanted = type instanceof Type.Vector vector ? vector.size() : 1;
    boolean wider = all.type() instanceof Type.Vector vector && vector.size() > wanted;
    return Exprs.convert(type, wider ? new Expr.Swizzle(all, "xyz".substring(0, wanted)) : all);
  }
}
