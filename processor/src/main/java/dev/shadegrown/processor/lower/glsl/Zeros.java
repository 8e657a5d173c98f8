package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.lower.common.EntryValues;
import dev.shadegrown.processor.lower.common.Helpers;
import dev.shadegrown.processor.lower.common.Rewrites;
import dev.shadegrown.processor.lower.common.TargetModule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Spells out zero values, which GLSL has no constructor for, and zeroes workgroup memory. */
final class Zeros {
  /** The longest array that is listed and not filled by a loop. */
  private static final int MAX_LISTED = 8;

  private final Helpers helpers = new Helpers();

  private Zeros() {}

  /** Lowers a program whose last function is {@code main}. */
  static Program lower(Program program) {
    Zeros pass = new Zeros();
    List<Function> functions =
        new ArrayList<>(
            program.mapBodies(f -> Stmts.flatMap(f.body(), pass::statement)).functions());
    Function main = functions.remove(functions.size() - 1);
    functions.add(main.withBody(Rewrites.concat(workgroupMemory(program), main.body())));
    return pass.helpers.addTo(program.withFunctions(functions));
  }

  /** A constant expression with its zero values listed in full. */
  static Expr listed(Expr constant) {
    return Rewrites.bottomUp(constant, expr -> isZero(expr) ? listed(expr.type()) : expr);
  }

  private static Expr listed(Type type) {
    if (type instanceof Type.Atomic atomic) {
      return Exprs.zero(atomic.element());
    }
    if (type instanceof Type.Vector || type instanceof Type.Matrix) {
      return new Expr.Construct(type, List.of(Exprs.zero(type.scalar())));
    }
    return type instanceof Type.Struct || type instanceof Type.Array
        ? new Expr.Construct(type, EntryValues.parts(type).stream().map(Zeros::listed).toList())
        : Exprs.zero(type);
  }

  private List<Stmt> statement(Stmt statement) {
    if (statement instanceof Stmt.Declare declare
        && isZero(declare.value())
        && large(declare.value().type())) {
      return Rewrites.concat(List.of(declare), clear(declare.variable().read()));
    }
    List<Expr> own =
        statement.expressions().stream().map(e -> Rewrites.bottomUp(e, this::value)).toList();
    return List.of(statement.with(own, statement.blocks()));
  }

  private Expr value(Expr expr) {
    if (!isZero(expr) || !large(expr.type())) {
      return isZero(expr) ? listed(expr.type()) : expr;
    }
    Variable zeros = new Variable("result", expr.type(), Variable.Kind.VAR);
    return helpers.call(
        "zeros",
        "",
        expr.type(),
        List.of(),
        none ->
            Rewrites.concat(
                statement(new Stmt.Declare(zeros, expr, Span.NONE)),
                Helpers.returning(zeros.read())));
  }

  private static List<Stmt> workgroupMemory(Program program) {
    Expr invocation = Rewrites.spell("int(gl_LocalInvocationIndex)", Scalar.INT);
    Expr count =
        Rewrites.spell(
            "int(gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z)", Scalar.INT);
    List<Stmt> stores = new ArrayList<>();
    for (Variable shared : TargetModule.globalsOf(program)) {
      if (shared.kind() == Variable.Kind.WORKGROUP) {
        stores.add(
            shared.type() instanceof Type.Array
                ? clearElements(shared.read(), invocation, count)
                : new Stmt.If(
                    Exprs.binary(Operator.EQUAL, invocation, Exprs.of(0)),
                    clear(shared.read()),
                    List.of(),
                    Span.NONE));
      }
    }
    if (!stores.isEmpty()) {
      stores.add(
          new Stmt.Evaluate(Rewrites.spell("memoryBarrierShared()", Scalar.VOID), Span.NONE));
      stores.add(new Stmt.Evaluate(Rewrites.spell("barrier()", Scalar.VOID), Span.NONE));
    }
    return stores;
  }

  private static List<Stmt> clear(Expr place) {
    if (!large(place.type())) {
      return List.of(new Stmt.Assign(place, listed(place.type()), Span.NONE));
    }
    if (place.type() instanceof Type.Struct struct) {
      return IntStream.range(0, struct.members().size())
          .boxed()
          .flatMap(i -> clear(new Expr.Field(place, i)).stream())
          .toList();
    }
    return List.of(clearElements(place, Exprs.of(0), Exprs.of(1)));
  }

  private static Stmt clearElements(Expr array, Expr first, Expr step) {
    Variable i = Variable.temporary("k", Scalar.INT, Variable.Kind.VAR);
    return new Stmt.Loop(
        new Label("clear"),
        List.of(new Stmt.Declare(i, first, Span.NONE)),
        Exprs.binary(Operator.LESS, i.read(), Exprs.of(((Type.Array) array.type()).length())),
        clear(new Expr.Index(array, i.read(), Span.NONE)),
        List.of(new Stmt.Assign(i.read(), Exprs.binary(Operator.ADD, i.read(), step), Span.NONE)),
        Exprs.TRUE,
        Span.NONE);
  }

  private static boolean large(Type type) {
    if (type instanceof Type.Array array) {
      return array.length() > MAX_LISTED || array.element().mutable();
    }
    return type instanceof Type.Struct struct
        && struct.mutable()
        && struct.members().stream().anyMatch(member -> large(member.type()));
  }

  private static boolean isZero(Expr expr) {
    return expr instanceof Expr.Construct && expr.operands().isEmpty();
  }
}
