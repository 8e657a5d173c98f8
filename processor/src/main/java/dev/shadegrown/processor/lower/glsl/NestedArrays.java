package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.target.Global;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Wraps each inner array in a struct, for the dialects that have no arrays of arrays. Under std140
 * the bytes stay where they were.
 */
final class NestedArrays {
  private final Map<Type, Type> types = new HashMap<>();
  private final Map<Variable, Variable> variables = new HashMap<>();
  private final Map<Signature, Signature> signatures = new HashMap<>();

  Program program(Program program) {
    List<Function> functions = new ArrayList<>();
    for (Function function : program.functions()) {
      List<Stmt> body = Stmts.flatMap(function.body(), this::statement);
      functions.add(new Function(signature(function.signature()), body, function.raw()));
    }
    return program.withFunctions(functions);
  }

  Global global(Global global) {
    Expr value = global.value() == null ? null : expression(global.value());
    return new Global(
        variable(global.variable()),
        global.name(),
        global.qualifiers(),
        global.spelledType(),
        global.block(),
        value);
  }

  Type type(Type type) {
    Type known = types.get(type);
    if (known != null) {
      return known;
    }
    Type result = type;
    if (type instanceof Type.Array array) {
      Type element = type(array.element());
      if (element instanceof Type.Array) {
        element = new Type.Struct("Row", List.of(new Type.Member("items", element)));
      }
      result = new Type.Array(element, array.length());
    } else if (type instanceof Type.Struct struct) {
      List<Type.Member> members =
          Lists.map(
              struct.members(),
              m -> new Type.Member(m.name(), type(m.type()), m.hints(), m.doc(), m.span()));
      result =
          new Type.Struct(
              struct.name(), struct.java(), struct.isClass(), members, struct.doc(), struct.span());
    }
    result = result.equals(type) ? type : result;
    types.put(type, result);
    return result;
  }

  private List<Stmt> statement(Stmt statement) {
    List<Expr> own = Lists.map(statement.expressions(), this::expression);
    return List.of(
        statement instanceof Stmt.Declare declare
            ? new Stmt.Declare(variable(declare.variable()), own.get(0), declare.span())
            : statement.with(own, statement.blocks()));
  }

  private Expr expression(Expr expr) {
    if (expr instanceof Expr.Read read) {
      return variable(read.variable()).read();
    }
    List<Expr> operands = Lists.map(expr.operands(), this::expression);
    if (expr instanceof Expr.Call call) {
      return new Expr.Call(signature(call.callee()), operands, call.span());
    }
    if (expr instanceof Expr.Construct) {
      Type type = type(expr.type());
      boolean nested =
          expr.type() instanceof Type.Array array && array.element() instanceof Type.Array;
      return new Expr.Construct(
          type,
          nested
              ? operands.stream()
                  .<Expr>map(row -> new Expr.Construct(type.indexed(), List.of(row)))
                  .toList()
              : operands);
    }
    Expr result = expr.withOperands(operands);
    return expr instanceof Expr.Index && expr.type() instanceof Type.Array
        ? Rewrites.member(result, 0)
        : result;
  }

  private Variable variable(Variable variable) {
    Type type = type(variable.type());
    return type.equals(variable.type())
        ? variable
        : variables.computeIfAbsent(
            variable, v -> new Variable(v.name(), type, v.kind(), v.doc(), v.span()));
  }

  /** A signature with the new types; one whose types stay is itself. */
  private Signature signature(Signature signature) {
    List<Variable> parameters = Lists.map(signature.parameters(), this::variable);
    Type result = type(signature.result());
    if (parameters.equals(signature.parameters()) && result.equals(signature.result())) {
      return signature;
    }
    return signatures.computeIfAbsent(
        signature,
        s -> new Signature(s.name(), parameters, result, s.effects(), s.doc(), s.span()));
  }
}
