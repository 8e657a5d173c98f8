package dev.shadegrown.processor.analyse;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the elements of a component's array lie in its binding, and the generated variables that
 * say so. An array of arrays is one flat array and a {@linkplain BindEntry.Rows table of rows}. In
 * the runtime's variant, a binding may also start before its array does.
 *
 * <p>Two overrides tell that variant which of this a pipeline needs, so that rectangular data and
 * whole buffers cost what a hand-written index would.
 */
public final class ArrayAddressing {
  /** One bit of {@code jagged} for each. */
  public static final int MAX_NESTED = Integer.SIZE;

  /**
   * An array of arrays.
   *
   * @param elements the {@code BINDING} of its innermost elements
   * @param starts the {@code BINDING} of its table
   * @param rowLengths in the runtime's variant, for each level of rows, the {@code PARAM} with the
   *     least and the greatest length
   */
  public record Nested(
      Variable elements, Variable starts, int depth, List<Variable> rowLengths, int number) {}

  private final Map<Variable, Nested> nested = new LinkedHashMap<>();
  private final Map<Variable, Variable> firsts = new HashMap<>();

  /** The array that each generated parameter is about. */
  private final Map<Variable, Variable> params = new LinkedHashMap<>();

  /** All ones if some array has elements before it, else zero. */
  private final Variable sliced = new Variable("sliced", Scalar.INT, Variable.Kind.OVERRIDE);

  /** By the number of an array of arrays, whether its rows differ in length. */
  private final Variable jagged = new Variable("jagged", Scalar.UINT, Variable.Kind.OVERRIDE);

  private final boolean runtime;

  public ArrayAddressing(ShaderDecl decl, Reach reach, boolean runtime) {
    this.runtime = runtime;
    Set<Variable> inRawCode = new HashSet<>();
    for (Function function : reach.functions()) {
      if (function.raw() != null) {
        inRawCode.addAll(RawUses.find(function.raw(), function.signature(), decl).keySet());
      }
    }
    for (ShaderDecl.Binding binding : decl.bindings()) {
      Variable array = binding.variable();
      int depth = array.kind() == Variable.Kind.BINDING ? array.type().openDepth() : 0;
      if (depth > 0 && runtime && !inRawCode.contains(array)) {
        firsts.put(array, param(array, "_first", Scalar.INT));
      }
      if (depth > 1) {
        nested.put(array, nest(array, depth));
      }
    }
  }

  private Nested nest(Variable array, int depth) {
    List<Variable> rowLengths = new ArrayList<>();
    for (int level = 1; runtime && level < depth; level++) {
      rowLengths.add(param(array, "_lengths" + level, new Type.Vector(Scalar.INT, 2)));
    }
    Type words = new Type.Array(Scalar.INT, Type.Array.RUNTIME);
    Variable.Kind kind = Variable.Kind.BINDING;
    return new Nested(
        new Variable(array.name(), array.type().flattened(), kind, array.doc(), array.span()),
        new Variable(array.name() + "_rows", words, kind, "", array.span()),
        depth,
        rowLengths,
        nested.size());
  }

  private Variable param(Variable array, String suffix, Type type) {
    Variable param = new Variable(array.name() + suffix, type, Variable.Kind.PARAM);
    params.put(param, array);
    return param;
  }

  /** The arrays of arrays, by their declared variables. */
  public Map<Variable, Nested> nested() {
    return nested;
  }

  /** The array of arrays whose table a variable is; else that variable. */
  public Variable ownerOf(Variable table) {
    for (Map.Entry<Variable, Nested> array : nested.entrySet()) {
      if (array.getValue().starts.equals(table)) {
        return array.getKey();
      }
    }
    return table;
  }

  public Collection<Variable> params() {
    return params.keySet();
  }

  /** The array that one of {@link #params} is about; else null. */
  public @Nullable Variable arrayOf(Variable param) {
    return params.get(param);
  }

  public List<Variable> overrides() {
    List<Variable> overrides = new ArrayList<>(firsts.isEmpty() ? List.of() : List.of(sliced));
    if (runtime && !nested.isEmpty()) {
      overrides.add(jagged);
    }
    return overrides;
  }

  /** What one of its variables is for; null for any other. */
  public @Nullable Role role(Variable variable) {
    if (params.containsKey(variable)) {
      return variable.type() == Scalar.INT ? Role.FIRST : Role.ROW_LENGTHS;
    } else if (variable.equals(sliced)) {
      return Role.SLICED;
    } else if (variable.equals(jagged)) {
      return Role.JAGGED;
    }
    return ownerOf(variable).equals(variable) ? null : Role.ROWS;
  }

  /** Holds if every array starts where its binding does. */
  public Expr nothingIsSliced() {
    return Exprs.binary(Operator.EQUAL, sliced.read(), Exprs.of(0));
  }

  /** Where an element of an array's outermost level is, counted from the start of its binding. */
  public Expr shifted(Variable array, Expr index) {
    Variable first = firsts.get(array);
    return first == null
        ? index
        : Exprs.sum(word(index), Exprs.binary(Operator.AND, first.read(), sliced.read()));
  }

  /** The position of an innermost element among all those of its array of arrays. */
  public Expr position(Expr.Index element) {
    Nested array = requireNonNull(nested.get(Exprs.root(element)));
    return choose(array, byTable(array, element), runtime ? byLengths(array, element) : null);
  }

  /** The length of a row or, where no parameter holds it, of a whole array of arrays. */
  public Expr length(Expr rows) {
    Nested array = requireNonNull(nested.get(Exprs.root(rows)));
    if (!(rows instanceof Expr.Index row)) {
      return start(array, Exprs.of(0));
    }
    Expr at = byTable(array, row);
    Expr stored =
        Exprs.binary(Operator.SUBTRACT, start(array, Exprs.sum(at, Exprs.of(1))), start(array, at));
    return choose(array, stored, runtime ? Exprs.component(rowLengths(row).read(), 0) : null);
  }

  /** The parameter with the least and the greatest length that a row could have. */
  public Variable rowLengths(Expr row) {
    Nested array = requireNonNull(nested.get(Exprs.root(row)));
    return array.rowLengths.get(array.depth - 1 - row.type().openDepth());
  }

  private Expr choose(Nested array, Expr byTable, @Nullable Expr rectangular) {
    if (rectangular == null) {
      return byTable;
    }
    Expr bit = Exprs.binary(Operator.AND, jagged.read(), Exprs.unsigned(1 << array.number));
    return new Expr.Select(
        Exprs.binary(Operator.NOT_EQUAL, bit, Exprs.unsigned(0)), byTable, rectangular);
  }

  /** A row's entry in the table, or an element's position. */
  private Expr byTable(Nested array, Expr.Index access) {
    return access.base() instanceof Expr.Index row
        ? Exprs.sum(start(array, byTable(array, row)), word(access.index()))
        : Exprs.sum(outermost(access), Exprs.of(1));
  }

  private Expr byLengths(Nested array, Expr.Index access) {
    if (!(access.base() instanceof Expr.Index row)) {
      return outermost(access);
    }
    Expr length = Exprs.component(rowLengths(row).read(), 0);
    return Exprs.sum(
        Exprs.binary(Operator.MULTIPLY, byLengths(array, row), length), word(access.index()));
  }

  private Expr outermost(Expr.Index access) {
    return word(shifted(requireNonNull(Exprs.root(access)), access.index()));
  }

  private static Expr start(Nested array, Expr entry) {
    return new Expr.Index(array.starts.read(), entry, Span.NONE);
  }

  private static Expr word(Expr index) {
    return Exprs.convert(Scalar.INT, index);
  }
}
