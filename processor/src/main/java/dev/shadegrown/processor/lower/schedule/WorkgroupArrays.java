package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.element;
import static dev.shadegrown.processor.lower.schedule.Emit.signed;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** The workgroup memory through which invocations pass values. Each use may take it over. */
final class WorkgroupArrays {
  /** WebGPU's default limit, less the room of a few single words. */
  static final int MAX_WORDS = 16384 / 4 - 16;

  /** One array, with unsigned indices. */
  record Held(Variable array) {
    Held(String name, Type element, int length) {
      this(new Variable(name, new Type.Array(element, length), Variable.Kind.WORKGROUP));
    }

    Expr at(Expr index) {
      return element(array.read(), signed(index));
    }
  }

  private final List<Held> arrays = new ArrayList<>();

  static boolean holds(Type type) {
    return (type instanceof Scalar || type instanceof Type.Vector) && type.scalar() != Scalar.HALF;
  }

  /** An array for each type; a barrier must lie between their use and the last. */
  List<Held> take(List<Type> types, int length) {
    List<Held> free = new ArrayList<>(arrays);
    List<Held> taken = new ArrayList<>();
    for (Type type : types) {
      Type wanted = new Type.Array(type, length);
      List<Held> alike = Lists.filter(free, it -> it.array.type().equals(wanted));
      Held held = alike.isEmpty() ? new Held("passed", type, length) : alike.get(0);
      if (!free.remove(held)) {
        arrays.add(held);
      }
      taken.add(held);
    }
    return taken;
  }

  boolean fit() {
    int words = 0;
    for (Held held : arrays) {
      words += Emit.words(held.array.type());
    }
    return words <= MAX_WORDS;
  }
}
