package dev.shadegrown.processor.lower.target;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Port;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Converts between an entry's Java-facing parameters and result, and the values of its ports. */
public final class EntryValues {
  private EntryValues() {}

  /**
   * Gives parameters their values at the start of a body, or where they are used if that is as
   * short.
   *
   * @param ports all the ports of the parameters to bind
   * @param index the {@code @Index} parameter, whose name belongs to the item that is made of it
   * @param source the expression, of its stored type, that reads a port
   */
  public static List<Stmt> bind(
      List<Stmt> body,
      List<Port> ports,
      @Nullable Variable index,
      java.util.function.Function<Port, Expr> source) {
    Map<Variable, Map<List<Integer>, Expr>> parts = new LinkedHashMap<>();
    for (Port port : ports) {
      Variable parameter = requireNonNull(port.parameter());
      Expr value = fromPort(port.type(), source.apply(port));
      parts.computeIfAbsent(parameter, p -> new HashMap<>()).put(port.path(), value);
    }
    List<Stmt> prologue = new ArrayList<>();
    Map<Variable, Expr> inlined = new HashMap<>();
    parts.forEach(
        (parameter, values) -> {
          Expr value = assemble(parameter.type(), List.of(), values);
          if (value instanceof Expr.Read
              || parameter.equals(index)
              || neverWhole(body, parameter.read())) {
            inlined.put(parameter, value);
          } else {
            Variable local =
                new Variable(
                    parameter.name(),
                    parameter.type(),
                    Variable.Kind.LET,
                    parameter.doc(),
                    parameter.span());
            prologue.add(new Stmt.Declare(local, value, parameter.span()));
            inlined.put(parameter, local.read());
          }
        });
    return Rewrites.concat(prologue, new Rewriter(inlined).foldingMembers().statements(body));
  }

  /**
   * Replaces each {@code return} of a value with what {@code deliver} makes of its ports' values.
   */
  public static List<Stmt> deliver(
      List<Stmt> body,
      List<Port> ports,
      java.util.function.Function<List<Expr>, List<Stmt>> deliver) {
    return Stmts.flatMap(
        body,
        statement -> {
          if (!(statement instanceof Stmt.Return exit) || exit.value() == null) {
            return List.of(statement);
          }
          List<Stmt> result = new ArrayList<>();
          Expr value = exit.value();
          boolean apart =
              value instanceof Expr.Construct
                  && Lists.all(ports, p -> p.path().size() == 1)
                  && value.type() instanceof Type.Struct;
          Expr whole =
              apart || Rewrites.trivial(value) ? value : Rewrites.hold("result", value, result);
          List<Expr> values = new ArrayList<>();
          for (Port port : ports) {
            Expr part = apart ? Rewrites.member(whole, port.path().get(0)) : port.select(whole);
            values.add(Exprs.convert(port.targetType(), part));
          }
          result.addAll(deliver.apply(values));
          return result;
        });
  }

  private static Expr fromPort(Type type, Expr targetType) {
    int size = type instanceof Type.Vector vector ? vector.size() : 1;
    boolean narrower =
        type != Type.Scalar.LONG
            && targetType.type() instanceof Type.Vector all
            && all.size() > size;
    return Exprs.convert(
        type, narrower ? new Expr.Swizzle(targetType, "xyzw".substring(0, size)) : targetType);
  }

  private static Expr assemble(Type type, List<Integer> path, Map<List<Integer>, Expr> values) {
    Expr value = values.get(path);
    if (value != null) {
      return value;
    }
    List<Expr> operands = new ArrayList<>();
    for (Type part : parts(type)) {
      operands.add(assemble(part, Rewrites.concat(path, List.of(operands.size())), values));
    }
    return new Expr.Construct(type, operands);
  }

  /** The types of a struct's members, a matrix's columns or an array's elements. */
  public static List<Type> parts(Type type) {
    if (type instanceof Type.Struct struct) {
      return Lists.map(struct.members(), Type.Member::type);
    }
    int count =
        type instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Array) type).length();
    return Collections.nCopies(count, type.indexed());
  }

  private static boolean neverWhole(List<Stmt> body, Expr read) {
    return uses(body, read::equals)
        == uses(body, e -> e instanceof Expr.Field field && read.equals(field.base()));
  }

  private static int uses(List<Stmt> body, Predicate<Expr> test) {
    int[] count = {0};
    Stmts.walkExpressions(body, expr -> count[0] += test.test(expr) ? 1 : 0);
    return count[0];
  }
}
