package dev.shadegrown.processor.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Short spellings of the code that schedules write. */
final class Emit {
  private Emit() {}

  static Expr let(String name, Expr value, List<Stmt> out) {
    return declare(new Variable(name, value.type(), Variable.Kind.LET), value, out);
  }

  static Expr var(String name, Expr value, List<Stmt> out) {
    return declare(new Variable(name, value.type(), Variable.Kind.VAR), value, out);
  }

  static Expr declare(Variable variable, Expr value, List<Stmt> out) {
    out.add(new Stmt.Declare(variable, value, Span.NONE));
    return variable.read();
  }

  static Stmt set(Expr place, Expr value) {
    return new Stmt.Assign(place, value, Span.NONE);
  }

  static Expr element(Expr array, Expr index) {
    return new Expr.Index(array, index, Check.NONE);
  }

  static Expr plus(Expr a, Expr b) {
    return Objects.equals(Exprs.intValue(b), 0) ? a : Exprs.binary(Operator.ADD, a, b);
  }

  static Expr plus(Expr a, int b) {
    return plus(a, new Expr.Literal(a.type(), b));
  }

  static Expr minus(Expr a, Expr b) {
    return Exprs.binary(Operator.SUBTRACT, a, b);
  }

  static Expr times(Expr a, Expr b) {
    return Objects.equals(Exprs.intValue(b), 1) ? a : Exprs.binary(Operator.MULTIPLY, a, b);
  }

  static Expr times(Expr a, int b) {
    return times(a, new Expr.Literal(a.type(), b));
  }

  static Expr quotient(Expr a, Expr b) {
    return Exprs.binary(Operator.DIVIDE, a, b);
  }

  static Expr remainder(Expr a, Expr b) {
    return Exprs.binary(Operator.REMAINDER, a, b);
  }

  /** The quotient of unsigned numbers, rounded up; {@code a} is not zero. */
  static Expr quotientUp(Expr a, Expr b) {
    return plus(quotient(minus(a, Exprs.unsigned(1)), b), 1);
  }

  static Expr less(Expr a, Expr b) {
    return Exprs.binary(Operator.LESS, a, b);
  }

  static Expr isZero(Expr value) {
    return Exprs.binary(Operator.EQUAL, value, Exprs.zero(value.type()));
  }

  static Expr both(Expr a, Expr b) {
    return a.equals(Exprs.TRUE) ? b : b.equals(Exprs.TRUE) ? a : Exprs.binary(Operator.AND, a, b);
  }

  static Expr signed(Expr value) {
    return Exprs.convert(Scalar.INT, value);
  }

  static Expr unsigned(Expr value) {
    return Exprs.convert(Scalar.UINT, value);
  }

  /** How many steps lead from {@code start} up to {@code end}, unsigned. */
  static Expr distance(Expr start, Expr end) {
    return new Expr.Select(less(start, end), unsigned(minus(end, start)), Exprs.unsigned(0));
  }

  static Stmt loop(Label label, Expr condition, List<Stmt> body, List<Stmt> update) {
    return new Stmt.Loop(label, List.of(), condition, body, update, Exprs.TRUE, Span.NONE);
  }

  static boolean stores(Stmt statement) {
    return statement instanceof Stmt.Assign assign
        && !requireNonNull(Exprs.root(assign.place())).local();
  }

  static Set<Variable> declared(List<Stmt> statements) {
    Set<Variable> found = new HashSet<>();
    Stmts.walk(
        statements,
        statement -> {
          if (statement instanceof Stmt.Declare declare) {
            found.add(declare.variable());
          }
        });
    return found;
  }

  /** The 32-bit registers that a value takes, up to a limit that no schedule reaches. */
  static int words(Type type) {
    long words = type.wide() ? 2 : 1;
    if (type instanceof Type.Vector vector) {
      words = vector.size() == 2 ? 2 : 4;
    } else if (type instanceof Type.Matrix matrix) {
      words = 4L * matrix.columns();
    } else if (type instanceof Type.Array array) {
      words = (long) array.length() * words(array.element());
    } else if (type instanceof Type.Struct struct) {
      words = struct.members().stream().mapToLong(member -> words(member.type())).sum();
    }
    return (int) Math.min(words, 1 << 16);
  }
}
