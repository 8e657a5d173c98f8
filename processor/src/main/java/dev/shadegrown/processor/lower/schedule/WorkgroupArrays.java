package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.element;
import static dev.shadegrown.processor.lower.schedule.Emit.isZero;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.signed;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** The workgroup memory through which invocations pass values. Each use may take it over. */
final class WorkgroupArrays {
  /** WebGPU's default limit, less the room of a few single words. */
  static final int MAX_WORDS = 16384 / 4 - 16;

  /** One array. Booleans are kept as integers, since NVIDIA's driver mixes them up otherwise. */
  record Held(Variable array, Type type) {
    /** A new one. */
    static Held of(String name, Type type, int length) {
      return new Held(new Variable(name, arrayOf(type, length), Variable.Kind.WORKGROUP), type);
    }

    Stmt store(Expr index, Expr value) {
      Expr stored = type == Scalar.BOOL ? new Expr.Select(value, Exprs.of(1), Exprs.of(0)) : value;
      return set(element(array.read(), signed(index)), stored);
    }

    Expr load(Expr index) {
      Expr stored = element(array.read(), signed(index));
      return type == Scalar.BOOL ? Exprs.not(isZero(stored)) : stored;
    }
  }

  private final List<Variable> arrays = new ArrayList<>();

  static boolean holds(Type type) {
    boolean numbers = type.scalar() != Scalar.HALF && type.scalar() != Scalar.BOOL;
    return type == Scalar.BOOL
        || (numbers && (type instanceof Scalar || type instanceof Type.Vector));
  }

  private static Type arrayOf(Type type, int length) {
    return new Type.Array(type == Scalar.BOOL ? Scalar.INT : type, length);
  }

  /** An array for each type; a barrier must lie between their use and the last. */
  List<Held> take(List<Type> types, int length) {
    List<Variable> free = new ArrayList<>(arrays);
    List<Held> taken = new ArrayList<>();
    for (Type type : types) {
      Type wanted = arrayOf(type, length);
      List<Variable> alike = Lists.filter(free, it -> it.type().equals(wanted));
      Variable array = alike.isEmpty() ? Held.of("passed", type, length).array() : alike.get(0);
      if (!free.remove(array)) {
        arrays.add(array);
      }
      taken.add(new Held(array, type));
    }
    return taken;
  }

  boolean fit() {
    int words = 0;
    for (Variable array : arrays) {
      words += Emit.words(array.type());
    }
    return words <= MAX_WORDS;
  }
}
