package dev.shadegrown.processor.lower.memory;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.access.Polynomial;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Under {@link VariantFlag#MERGED_LOADS}, keeps a user's workgroup array in vectors of four, and
 * loads neighbouring elements as one. NVIDIA's driver gives each its own load, which is what bounds
 * a kernel that is tiled by hand.
 */
public final class MergedLoads {
  private static final int WIDTH = 4;

  /** In expression nodes. A longer value is not substituted, which bounds their growth. */
  private static final int MAX_VALUE = 64;

  private final ItemCode numbers;

  /** By the declared array, the one that takes its place. */
  private final Map<Variable, Variable> vectors = new LinkedHashMap<>();

  /** The functions after whose calls such an array may hold something else. */
  private final Set<Signature> disturbing = new HashSet<>();

  /** By array, the loads that another one serves, less those that none does. */
  private final Map<Variable, Integer> gains = new HashMap<>();

  private MergedLoads(ShaderInterface shader) {
    numbers = new ItemCode(List.of(), List.of(), List.of(), shader.generated().arrays());
  }

  /** Takes a program whose loops are unrolled, and to which no pass adds accesses any more. */
  public static Program lower(Program program, ShaderInterface shader) {
    MergedLoads pass = new MergedLoads(shader);
    for (Program.Entry entry : Lists.filter(program.entries(), it -> !it.trusted())) {
      for (ShaderDecl.Parameter parameter : entry.decl().parameters()) {
        Variable array = parameter.variable();
        Type type = array.kind() == Variable.Kind.WORKGROUP ? inVectors(array.type()) : null;
        if (type != null) {
          pass.vectors.put(array, new Variable(array.name(), type, Variable.Kind.WORKGROUP));
        }
      }
    }
    if (pass.vectors.isEmpty() || Lists.any(program.functions(), it -> it.raw() != null)) {
      return program;
    }
    program.functions().forEach(pass::read);
    pass.vectors.keySet().removeIf(array -> pass.gains.getOrDefault(array, 0) <= 0);
    return program.mapBodies(function -> pass.choice(function.body()));
  }

  /** Null unless it is an array of words whose rows are whole vectors. */
  private static @Nullable Type inVectors(Type type) {
    if (!(type instanceof Type.Array array) || array.size() != null) {
      return null;
    }
    Type element = array.element();
    if (element == Scalar.FLOAT || element == Scalar.INT || element == Scalar.UINT) {
      Type vector = new Type.Vector(element.scalar(), WIDTH);
      return array.length() % WIDTH == 0 ? new Type.Array(vector, array.length() / WIDTH) : null;
    }
    Type row = inVectors(element);
    return row == null ? null : new Type.Array(row, array.length());
  }

  /** Tries a function, and gives up on the arrays that it uses otherwise than by element. */
  private void read(Function function) {
    if (Stmts.any(function.body(), this::disturbs)) {
      disturbing.add(function.signature());
    }
    vectors.keySet().removeAll(Rewrites.variables(block(function.body(), new HashMap<>())));
  }

  private List<Stmt> choice(List<Stmt> body) {
    if (Collections.disjoint(Rewrites.variables(body), vectors.keySet())) {
      return body;
    }
    List<Stmt> merged = block(new Rewriter().copying().statements(body), new HashMap<>());
    return List.of(
        new Stmt.If(VariantFlags.read(VariantFlag.MERGED_LOADS), merged, body, Span.NONE));
  }

  /** {@code values} has each changed local as a formula, or as a name for its present value. */
  private List<Stmt> block(List<Stmt> statements, Map<Variable, Expr> values) {
    List<Stmt> out = new ArrayList<>();
    Map<List<Object>, Expr> loaded = new HashMap<>();
    for (Stmt statement : statements) {
      List<Expr> expressions = new ArrayList<>();
      for (Expr expr : statement.expressions()) {
        boolean alone =
            statement instanceof Stmt.Loop
                || (statement instanceof Stmt.Assign && expressions.isEmpty());
        expressions.add(
            Rewrites.bottomUp(
                expr, it -> isElement(it) ? element(it, alone ? null : loaded, values, out) : it));
      }
      Set<Variable> changed = Stmts.changed(List.of(statement));
      if (statement instanceof Stmt.Loop) {
        changed.forEach(it -> values.put(it, it.copy().read()));
      }
      out.add(
          statement.with(
              expressions, Lists.map(statement.blocks(), it -> block(it, new HashMap<>(values)))));
      Expr value = valueOf(statement, values);
      if (statement instanceof Stmt.Declare declare) {
        changed.add(declare.variable());
      }
      changed.forEach(it -> values.put(it, value != null ? value : it.copy().read()));
      if (Stmts.any(List.of(statement), this::disturbs)) {
        loaded.clear();
      }
    }
    return out;
  }

  /** What a statement sets a whole local to, if that is a formula. */
  private static @Nullable Expr valueOf(Stmt statement, Map<Variable, Expr> values) {
    Expr value = null;
    if (statement instanceof Stmt.Declare declare) {
      value = declare.value();
    } else if (statement instanceof Stmt.Assign it && it.place() instanceof Expr.Read) {
      value = it.value();
    }
    return value != null && Exprs.word(value.type()) ? formula(value, values) : null;
  }

  private static @Nullable Expr formula(Expr expr, Map<Variable, Expr> values) {
    if (Exprs.any(
            expr,
            it ->
                it instanceof Expr.Call
                    || (it instanceof Expr.Apply call && !call.builtin().pure()))
        || Exprs.dependsOn(expr, it -> !it.local() && !ItemCode.knownToHost(it.read()))) {
      return null;
    }
    Expr formula = new Rewriter(values).expression(expr);
    return ItemCode.size(List.of(new Stmt.Evaluate(formula, Span.NONE))) <= MAX_VALUE
        ? formula
        : null;
  }

  /**
   * One element; it comes from a whole vector if {@code loaded} is given and its place is known.
   */
  private Expr element(
      Expr access,
      @Nullable Map<List<Object>, Expr> loaded,
      Map<Variable, Expr> values,
      List<Stmt> out) {
    Variable array = requireNonNull(Exprs.root(access));
    Expr index = Exprs.convert(Scalar.UINT, access.operands().get(1));
    Expr row =
        new Rewriter(Map.of(array, requireNonNull(vectors.get(array)).read()))
            .expression(access.operands().get(0));
    Expr vector =
        new Expr.Index(
            row, Exprs.binary(Operator.SHIFT_RIGHT, index, Exprs.unsigned(2)), Check.NONE);
    List<Expr> indices = Lists.map(Exprs.indices(access), it -> formula(it, values));
    Expr last = indices.contains(null) ? null : indices.remove(indices.size() - 1);
    Integer part = last == null ? null : numbers.polynomial(last).remainder(WIDTH);
    if (loaded == null || last == null || part == null) {
      return new Expr.Index(
          vector, Exprs.binary(Operator.AND, index, Exprs.unsigned(WIDTH - 1)), Check.NONE);
    }
    Polynomial first = numbers.polynomial(last).minus(numbers.polynomial(Exprs.of(part)));
    List<Object> key = List.of(array, Lists.map(indices, numbers::polynomial), first);
    Expr whole = loaded.get(key);
    if (whole == null) {
      Variable held = new Variable(array.name(), vector.type(), Variable.Kind.LET);
      out.add(new Stmt.Declare(held, vector, Span.NONE));
      whole = held.read();
      loaded.put(key, whole);
      gains.merge(array, -2, Integer::sum);
    }
    if (loaded.put(Rewrites.concat(key, List.of(part)), whole) == null) {
      gains.merge(array, 1, Integer::sum);
    }
    return Exprs.component(whole, part);
  }

  private boolean isElement(Expr expr) {
    return expr instanceof Expr.Index
        && expr.type() instanceof Scalar
        && vectors.containsKey(Exprs.root(expr));
  }

  private boolean disturbs(Stmt statement) {
    return Lists.any(Stmts.changedBy(statement), vectors::containsKey)
        || Lists.any(statement.expressions(), whole -> Exprs.any(whole, this::disturbs));
  }

  private boolean disturbs(Expr expr) {
    return expr instanceof Expr.Apply it
        ? it.builtin().has(Trait.BARRIER) || it.builtin().has(Trait.SUBGROUP)
        : expr instanceof Expr.Call call && disturbing.contains(call.callee());
  }
}
