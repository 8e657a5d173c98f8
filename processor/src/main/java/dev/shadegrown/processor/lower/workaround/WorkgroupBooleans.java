package dev.shadegrown.processor.lower.workaround;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.lower.target.TargetModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps the booleans of workgroup memory as unsigned integers. On NVIDIA's driver, a store to one
 * element of naga's array of booleans spoils its neighbours.
 */
public final class WorkgroupBooleans {
  private final Map<Variable, Variable> replacements = new HashMap<>();

  private WorkgroupBooleans() {}

  public static Program lower(Program program) {
    WorkgroupBooleans pass = new WorkgroupBooleans();
    for (Variable global : TargetModule.globalsOf(program)) {
      if (global.kind() == Variable.Kind.WORKGROUP && holdsBoolean(global.type())) {
        pass.replacements.put(
            global, new Variable(global.name(), stored(global.type()), global.kind()));
      }
    }
    return pass.replacements.isEmpty()
        ? program
        : program.mapBodies(function -> Stmts.flatMap(function.body(), pass::rewrite));
  }

  private static boolean holdsBoolean(Type type) {
    return type.holds(part -> part.scalar() == Scalar.BOOL);
  }

  private static Type stored(Type type) {
    if (!holdsBoolean(type)) {
      return type;
    } else if (type instanceof Type.Array array) {
      return new Type.Array(stored(array.element()), array.length(), array.size());
    } else if (type instanceof Type.Struct struct) {
      return new Type.Struct(
          struct.name() + "Workgroup",
          Lists.map(struct.members(), each -> new Type.Member(each.name(), stored(each.type()))));
    }
    return type.withScalar(Scalar.UINT);
  }

  private List<Stmt> rewrite(Stmt statement) {
    if (statement instanceof Stmt.Assign assign && isReplaced(assign.place())) {
      Expr place = place(assign.place());
      return Code.of(
          code ->
              code.assign(place, convert(place.type(), code.let("value", load(assign.value())))));
    }
    return List.of(
        statement.with(Lists.map(statement.expressions(), this::load), statement.blocks()));
  }

  private Expr load(Expr expr) {
    return isReplaced(expr)
        ? convert(expr.type(), place(expr))
        : Exprs.mapOperands(expr, this::load);
  }

  private boolean isReplaced(Expr expr) {
    return replacements.containsKey(Exprs.root(expr));
  }

  private Expr place(Expr place) {
    if (place instanceof Expr.Read read) {
      return replacements.getOrDefault(read.variable(), read.variable()).read();
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : place.operands()) {
      operands.add(operands.isEmpty() ? place(operand) : load(operand));
    }
    return place.withOperands(operands);
  }

  /** Converts either way a value that is cheap to repeat. */
  private static Expr convert(Type type, Expr value) {
    if (type.equals(value.type()) || !(type instanceof Type.Array || type instanceof Type.Struct)) {
      return Exprs.convert(type, value);
    }
    List<Expr> parts = new ArrayList<>();
    if (type instanceof Type.Array array) {
      for (int i = 0; i < array.length(); i++) {
        parts.add(convert(array.element(), new Expr.Index(value, Exprs.of(i), Span.NONE)));
      }
    } else {
      for (Type.Member member : ((Type.Struct) type).members()) {
        parts.add(convert(member.type(), new Expr.Field(value, parts.size())));
      }
    }
    return new Expr.Construct(type, parts);
  }
}
