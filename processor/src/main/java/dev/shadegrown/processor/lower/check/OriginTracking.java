package dev.shadegrown.processor.lower.check;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.TrackedBuffer;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.ObjectSlots;
import dev.shadegrown.processor.analyse.Spans;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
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
 * Adds to one function the code that keeps the {@linkplain TrackedBuffer origins} of slots, and
 * that throws where a null is used. All of it is under {@link VariantFlag#ORIGINS}. It takes
 * expressions whose indices are checked already.
 */
final class OriginTracking {
  private static final String UNTRACEABLE =
      "gpu.run cannot tell the host where this swap puts one of its objects, since the other place"
          + " is a local or belongs to a new object; copy the fields instead";

  /** What is known of the reference in an immutable local that was loaded from a slot. */
  private record Loaded(Expr origin, Expr.Index slot) {}

  private final ObjectSlots slots;
  private final OriginFunctions origins;
  private final FailureReporting failures;
  private final Consumer<Stmt> out;
  private final Span callSite;
  private final Map<Variable, Loaded> loaded = new HashMap<>();

  /** The locals that hold a mutable object halfway through a swap. */
  private final Set<Variable> swapping = new HashSet<>();

  /** What is known not to be null here, and the order in which that was learnt. */
  private final Set<Object> present = new HashSet<>();

  private final List<Object> learnt = new ArrayList<>();
  private boolean fails;

  /** That of the statement being read; a reference may have been taken long before. */
  private Span line = Span.NONE;

  OriginTracking(CheckInsertion program, CheckMode mode, Span callSite, Consumer<Stmt> out) {
    this.callSite = callSite;
    this.out = out;
    slots = mode == CheckMode.PRECISE ? program.shader.generated().objects() : ObjectSlots.NONE;
    origins = program.origins;
    failures = program.failures;
  }

  /** Whether a statement is one that this class made. */
  static boolean made(Stmt statement) {
    return statement instanceof Stmt.If branch
        && VariantFlags.of(branch.condition()) == VariantFlag.ORIGINS;
  }

  boolean fails() {
    return fails;
  }

  /** Comes before the expressions of a statement. */
  void enter(Stmt statement) {
    line = callSite.equals(Span.NONE) ? Spans.of(statement, line) : callSite;
  }

  /** Reads a block, and then forgets what was learnt in it. */
  void scoped(Runnable reader) {
    int before = learnt.size();
    Span around = line;
    reader.run();
    line = around;
    while (learnt.size() > before) {
      present.remove(learnt.remove(learnt.size() - 1));
    }
  }

  /** Whether a declaration only copies a reference, so that a null may pass. */
  boolean copies(Stmt.Declare declare) {
    return declare.variable().kind() == Variable.Kind.LET && isReference(declare.value());
  }

  /** The same for an assignment. */
  boolean copies(Stmt.Assign assign) {
    return isReference(assign.value())
        && (assign.place().type().mutable() || isTracked(assign.place()));
  }

  private boolean isReference(Expr value) {
    return value instanceof Expr.Read read
        ? loaded.containsKey(read.variable())
        : slots.hasOrigin(value);
  }

  private boolean isTracked(Expr place) {
    return slots.hasOrigin(place) && slots.moves(place);
  }

  /** Throws if {@code guard} holds and the expression is null. */
  void use(Expr expr, Expr guard) {
    Loaded local = expr instanceof Expr.Read read ? loaded.get(read.variable()) : null;
    if (local == null && !slots.mayBeNull(expr)) {
      return;
    }
    Expr.Index slot = local != null ? local.slot : (Expr.Index) expr;
    Object key = local != null ? local.origin : List.of(slot.base(), slot.index());
    if (present.contains(key)) {
      return;
    }
    Expr isNull = is(local != null ? local.origin : origins.load(slot), TrackedBuffer.NULL);
    Variable root = requireNonNull(Exprs.root(slot));
    Site site =
        new Site(
            "java.lang.NullPointerException",
            slot.base() instanceof Expr.Read
                ? root + "[%d] is null"
                : "element %d of a row of " + root + " is null",
            List.of(Scalar.INT),
            line.equals(Span.NONE) ? Spans.of(slot, root.span()) : line);
    Expr condition = guard.equals(Exprs.TRUE) ? isNull : Exprs.binary(Operator.AND, guard, isNull);
    emit(List.of(fail(site, condition, List.of(slot.index()))));
    if (guard.equals(Exprs.TRUE) && (local != null || (!slots.moves(slot) && isFixed(slot)))) {
      present.add(key);
      learnt.add(key);
    }
  }

  /** Comes before a declaration that {@link #copies}. */
  void declare(Variable variable, Expr value) {
    if (value instanceof Expr.Read read) {
      loaded.put(variable, requireNonNull(loaded.get(read.variable())));
    } else if (value.type().mutable()) {
      swapping.add(variable);
    } else {
      Expr.Index slot = (Expr.Index) value;
      Variable origin = Variable.temporary("origin", Scalar.INT, Variable.Kind.VAR);
      List<Stmt> steps = new ArrayList<>();
      Expr index = isFixed(slot) ? slot.index() : Rewrites.hold("at", slot.index(), steps);
      steps.add(new Stmt.Declare(origin, Exprs.of(TrackedBuffer.NEW), Span.NONE));
      steps.forEach(out);
      emit(List.of(new Stmt.Assign(origin.read(), origins.load(slot), Span.NONE)));
      loaded.put(
          variable, new Loaded(origin.read(), new Expr.Index(slot.base(), index, slot.check())));
    }
  }

  /**
   * Comes before every assignment. Only a swap, {@code let t = a; a = b; b = t}, reads a mutable
   * object out of its slot to store it.
   */
  void assign(Expr place, Expr value, Span at) {
    boolean mutable = place.type().mutable();
    boolean swapped = value instanceof Expr.Read read && swapping.contains(read.variable());
    if (!isTracked(place)) {
      if (mutable && (swapped || slots.hasOrigin(value))) {
        emit(List.of(untraceable(Exprs.TRUE, at)));
      }
    } else if (!swapped) {
      List<Stmt> steps = new ArrayList<>();
      if (mutable && slots.hasOrigin(value)) {
        refuseNewOwner(place, value, at, steps);
        refuseNewOwner(value, place, at, steps);
        steps.add(unlessFailed(List.of(origins.swap(place, value))));
      } else {
        steps.add(unlessFailed(Rewrites.concat(retire(place), List.of(store(place, value)))));
      }
      emit(steps);
    }
  }

  private Stmt store(Expr place, Expr value) {
    Loaded local = value instanceof Expr.Read read ? loaded.get(read.variable()) : null;
    if (local != null) {
      return origins.fill(place, local.origin);
    }
    return origins.fill(
        place, slots.hasOrigin(value) ? origins.load(value) : Exprs.of(TrackedBuffer.NEW));
  }

  /** Saves the host's object that is about to lose its slot, since it may have been changed. */
  private List<Stmt> retire(Expr place) {
    Variable retired = slots.retired(place.type());
    if (retired == null) {
      return List.of();
    }
    List<Stmt> steps = new ArrayList<>();
    Expr origin = Rewrites.hold("origin", origins.load(place), steps);
    Expr saved = new Expr.Index(retired.read(), origin, Span.NONE);
    steps.add(
        Rewrites.when(
            isHosts(origin), new Stmt.Assign(saved, place, Span.NONE), origins.swap(saved, place)));
    return steps;
  }

  /** A new object holds only new ones, so that the host need not look inside it. */
  private void refuseNewOwner(Expr place, Expr incoming, Span at, List<Stmt> steps) {
    Expr owner = owner(place);
    if (owner != null) {
      Expr intoNew = is(origins.load(owner), TrackedBuffer.NEW);
      Expr hosts = isHosts(origins.load(incoming));
      steps.add(untraceable(Exprs.binary(Operator.AND, intoNew, hosts), at));
    }
  }

  /** The nearest slot around a place that has an origin. */
  private @Nullable Expr owner(Expr place) {
    if (place instanceof Expr.Read) {
      return null;
    }
    Expr base = place.operands().get(0);
    return slots.hasOrigin(base) ? base : owner(base);
  }

  private Stmt untraceable(Expr condition, Span at) {
    String exception = UnsupportedOperationException.class.getName();
    return fail(new Site(exception, UNTRACEABLE, List.of(), at), condition, List.of());
  }

  private Stmt fail(Site site, Expr condition, List<Expr> values) {
    fails = true;
    return failures.fail(CheckMode.PRECISE, site, Proof.UNPROVED_BIT, condition, values);
  }

  private void emit(List<Stmt> statements) {
    out.accept(Rewrites.when(VariantFlags.read(VariantFlag.ORIGINS), statements));
  }

  private static Stmt unlessFailed(List<Stmt> statements) {
    return Rewrites.when(FailureReporting.notFailed(CheckMode.PRECISE), statements);
  }

  private static Expr is(Expr origin, int value) {
    return Exprs.binary(Operator.EQUAL, origin, Exprs.of(value));
  }

  private static Expr isHosts(Expr origin) {
    return Exprs.binary(Operator.GREATER_EQUAL, origin, Exprs.of(0));
  }

  /** Whether a slot's indices keep their values for as long as their variables are in scope. */
  private static boolean isFixed(Expr.Index slot) {
    return (!(slot.base() instanceof Expr.Index row) || isFixed(row))
        && !Exprs.any(
            slot.index(),
            part ->
                part instanceof Expr.Call
                    || (part instanceof Expr.Read read
                        && switch (read.variable().kind()) {
                          case LET, PARAMETER, PARAM, OVERRIDE, CONSTANT -> false;
                          default -> true;
                        }));
  }
}
