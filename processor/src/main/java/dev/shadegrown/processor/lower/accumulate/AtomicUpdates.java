package dev.shadegrown.processor.lower.accumulate;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Accumulation.Combiner;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the user's atomic updates into deferrable accumulations, where an entry drops their results
 * and does nothing else with those cells. They then get {@link PartialResults}.
 */
public final class AtomicUpdates {
  /** The functions behind {@code atomicAddFloat} whose result nothing reads, and what each does. */
  private final Map<Signature, Accumulation> floatSums = new HashMap<>();

  /** By function, the members whose updates must stay as they are for some entry that calls it. */
  private final Map<Signature, Set<List<Object>>> keptIn = new HashMap<>();

  private AtomicUpdates() {}

  /** Takes a program before its checks are lowered. */
  public static Program lower(Program program, Usage usage) {
    if (!Lists.any(usage.all().builtins(), AtomicUpdates::isOnCell)) {
      return program;
    }
    AtomicUpdates pass = new AtomicUpdates();
    program.functions().forEach(pass::findFloatSums);
    program.entries().forEach(entry -> pass.read(entry, usage.of(entry.signature())));
    return program.mapBodies(pass::body);
  }

  private void findFloatSums(Function function) {
    Signature signature = function.signature();
    if (signature.builtIn() && signature.span().method().startsWith("addFloat")) {
      List<Expr> cells = new ArrayList<>();
      Stmts.walkExpressions(
          function.body(), expr -> cells.addAll(isOnCell(expr) ? expr.operands() : List.of()));
      Expr value = signature.parameters().get(signature.parameters().size() - 1).read();
      floatSums.put(signature, new Accumulation(Combiner.ADD, cells.get(0), value, true));
    }
    Stmts.walk(
        function.body(),
        statement -> {
          for (Expr used : used(statement)) {
            Exprs.walk(
                used, it -> floatSums.remove(it instanceof Expr.Call call ? call.callee() : null));
          }
        });
  }

  private void read(Program.Entry entry, Reach reach) {
    // An entry that knows its workgroups has its own plan for them.
    boolean plain =
        PersistentWorkgroups.fits(entry.decl())
            && !entry.trusted()
            && !reach.raw()
            && !reach.has(Trait.BARRIER)
            && !reach.has(Trait.SUBGROUP);
    Set<List<Object>> kept = new HashSet<>();
    Map<List<Object>, Monoid> monoids = new HashMap<>();
    Consumer<Accumulation> note =
        update -> {
          Monoid own = new Monoid(update.combiner(), update.value().type().scalar());
          Monoid earlier = monoids.put(member(update.place()), own);
          if (!plain || (earlier != null && !earlier.equals(own))) {
            kept.add(member(update.place()));
          }
        };
    for (Function function : reach.functions()) {
      Accumulation sum = floatSums.get(function.signature());
      if (sum != null) {
        note.accept(sum);
        continue;
      }
      Stmts.walk(
          function.body(),
          statement -> {
            Accumulation update = update(statement);
            if (update != null) {
              note.accept(update);
            }
            for (Expr whole : update == null ? statement.expressions() : used(statement)) {
              Exprs.walk(whole, it -> keep(it, kept));
            }
          });
    }
    for (Function function : reach.functions()) {
      keptIn.computeIfAbsent(function.signature(), unused -> new HashSet<>()).addAll(kept);
    }
  }

  private static void keep(Expr expr, Set<List<Object>> kept) {
    if (isOnCell(expr)) {
      kept.add(member(expr.operands().get(0)));
    }
  }

  private List<Stmt> body(Function function) {
    Set<List<Object>> kept = keptIn.getOrDefault(function.signature(), Set.of());
    Accumulation sum = floatSums.get(function.signature());
    if (sum != null && !kept.contains(member(sum.place()))) {
      return List.of(sum.statement(Span.NONE), new Stmt.Return(Exprs.of(0f), Span.NONE));
    }
    return Stmts.flatMap(
        function.body(),
        statement -> {
          Accumulation update = update(statement);
          boolean stays = update == null || kept.contains(member(update.place()));
          return List.of(
              stays
                  ? statement
                  : requireNonNull(update).statement(((Stmt.Evaluate) statement).span()));
        });
  }

  /** The expressions whose values a statement needs. */
  private static List<Expr> used(Stmt statement) {
    return statement instanceof Stmt.Evaluate it ? it.call().operands() : statement.expressions();
  }

  /** What a statement does, if it is one atomic update whose result it drops; else null. */
  private static @Nullable Accumulation update(Stmt statement) {
    if (!(statement instanceof Stmt.Evaluate evaluate
        && evaluate.call() instanceof Expr.Apply call
        && isOnCell(call)
        && call.operands().get(0).type().equals(new Type.Atomic(Scalar.INT)))) {
      return null;
    }
    Expr cell = call.operands().get(0);
    Expr last = call.operands().get(call.operands().size() - 1);
    return switch (call.builtin().name()) {
      case "getAndIncrement", "incrementAndGet" -> adding(cell, Exprs.of(1));
      case "getAndDecrement", "decrementAndGet" -> adding(cell, Exprs.of(-1));
      case "getAndAdd", "addAndGet", "atomicAdd" -> adding(cell, last);
      case "atomicSub" -> adding(cell, Exprs.binary(Operator.SUBTRACT, Exprs.of(0), last));
      case "atomicMin" -> new Accumulation(Combiner.MIN, cell, last, true);
      case "atomicMax" -> new Accumulation(Combiner.MAX, cell, last, true);
      case "atomicAnd" -> new Accumulation(Combiner.AND, cell, last, true);
      case "atomicOr" -> new Accumulation(Combiner.OR, cell, last, true);
      case "atomicXor" -> new Accumulation(Combiner.XOR, cell, last, true);
      default -> null;
    };
  }

  private static Accumulation adding(Expr cell, Expr value) {
    return new Accumulation(Combiner.ADD, cell, value, true);
  }

  /** Whether an expression is an atomic operation on storage. */
  private static boolean isOnCell(Expr expr) {
    return expr instanceof Expr.Apply
        && !expr.operands().isEmpty()
        && expr.operands().get(0).type() instanceof Type.Atomic
        && requireNonNull(Exprs.root(expr.operands().get(0))).kind() == Variable.Kind.BINDING;
  }

  /** A cell's binding, and the struct members on the way to it. */
  private static List<Object> member(Expr place) {
    if (place instanceof Expr.Read read) {
      return List.of(read.variable());
    }
    List<Object> base = member(place.operands().get(0));
    return place instanceof Expr.Field field ? Rewrites.concat(base, List.of(field.index())) : base;
  }
}
