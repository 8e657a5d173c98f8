package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The members of buffers that accumulations reach through atomics. Each is stored as one atomic
 * word, or as an array of them, and all other code loads and stores it word by word.
 */
final class AtomicSlots {
  private static final Type WORD = new Type.Atomic(Scalar.INT);
  private static final Type PAIR = new Type.Vector(Scalar.INT, 2);

  /** By binding, the struct members on the way to each. */
  private final Map<Variable, Set<List<Integer>>> paths = new HashMap<>();

  AtomicSlots(Program program) {
    for (Function function : program.functions()) {
      // Only the functions that passes add have any.
      if (function.signature().span().equals(Span.NONE)) {
        Stmts.walkExpressions(function.body(), this::note);
      }
    }
  }

  private void note(Expr expr) {
    if (Atomics.isSlotWord(expr)) {
      List<Integer> members = new ArrayList<>();
      Expr place = expr.operands().get(0);
      for (; !(place instanceof Expr.Read); place = place.operands().get(0)) {
        if (place instanceof Expr.Field field) {
          members.add(0, field.index());
        }
      }
      paths.computeIfAbsent(((Expr.Read) place).variable(), unused -> new HashSet<>()).add(members);
    }
  }

  Set<List<Integer>> in(Variable binding) {
    return paths.getOrDefault(binding, Set.of());
  }

  /** The stored type of a slot that takes so many bytes, with its padding. */
  static Type type(int bytes) {
    return bytes == 4 ? WORD : new Type.Array(WORD, bytes / 4);
  }

  /** Whether a place is such a slot. */
  static boolean holds(BufferPlace place) {
    Type stored = place.stored().type();
    return place.subword() == null
        && !place.type().mutable()
        && (stored.equals(WORD)
            || (stored instanceof Type.Array words && words.element().equals(WORD)));
  }

  static Expr word(BufferPlace place, int which) {
    if (place.subword() != null) {
      return new SubwordAccess(place).word();
    }
    Expr stored = place.stored();
    return stored.type().equals(WORD) ? stored : new Expr.Index(stored, Exprs.of(which), Span.NONE);
  }

  static Expr load(BufferPlace place) {
    Type type = place.type();
    List<Expr> parts = new ArrayList<>();
    while (parts.size() < wordCount(type)) {
      Expr word = Atomics.load(word(place, parts.size()));
      parts.add(
          type.scalar() == Scalar.FLOAT
              ? Builtins.floatOf(word)
              : type.wide() ? word : Exprs.convert(type.scalar(), word));
    }
    if (type.wide()) {
      return new Expr.Convert(type, new Expr.Construct(PAIR, parts));
    }
    return parts.size() == 1 ? parts.get(0) : new Expr.Construct(type, parts);
  }

  /** Takes a value that is cheap to repeat. */
  static List<Stmt> store(BufferPlace place, Expr value) {
    Expr parts = value.type().wide() ? new Expr.Convert(PAIR, value) : value;
    List<Stmt> stores = new ArrayList<>();
    for (int i = 0; i < wordCount(value.type()); i++) {
      Expr part = Exprs.component(parts, i);
      stores.add(
          Atomics.store(
              word(place, i),
              part.type() == Scalar.FLOAT
                  ? Builtins.bitsOf(part)
                  : Exprs.convert(Scalar.INT, part)));
    }
    return stores;
  }

  private static int wordCount(Type type) {
    return type instanceof Type.Vector vector ? vector.size() : type.wide() ? 2 : 1;
  }
}
