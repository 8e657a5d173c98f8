package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps each mutable thing in one place, its owner. A shader stores copies where Java stores
 * references, so this refuses whatever could tell the two apart: the use of a reference after its
 * slot was replaced, and the use of a local after it was moved into a slot.
 */
final class AliasChecks {
  /** A slot was replaced, or a whole local was moved out. */
  record Event(Expr place, boolean moved, int time, Span span) {}

  private record Use(Value.Ref ref, Tree at) {}

  private final Frame f;
  private final Map<Variable, Integer> births = new HashMap<>();
  private final List<Use> uses = new ArrayList<>();
  private final Set<Event> all = new LinkedHashSet<>();

  /** The events that may have happened on the way to the code being read. */
  private Set<Event> reaching = new LinkedHashSet<>();

  /** Events on paths that a break or a continue left. */
  private final Set<Event> jumped = new LinkedHashSet<>();

  private int clock;

  AliasChecks(Frame f) {
    this.f = f;
  }

  int now() {
    return ++clock;
  }

  void create(Variable owner, int time) {
    births.put(owner, time);
  }

  int birth(Variable owner) {
    return births.getOrDefault(owner, 0);
  }

  void replace(Expr slot, Tree at) {
    if (slot instanceof Expr.Read) {
      reaching.removeIf(event -> event.moved() && event.place().equals(slot));
    }
    add(new Event(slot, false, now(), f.span(at)));
  }

  void move(Expr owner, Tree at) {
    if (owner instanceof Expr.Read) {
      add(new Event(owner, true, now(), f.span(at)));
    }
  }

  private void add(Event event) {
    reaching.add(event);
    all.add(event);
  }

  /** The events that a caller can see. */
  List<Event> summary() {
    return Lists.filter(
        new LinkedHashSet<>(all),
        event -> requireNonNull(Exprs.root(event.place())).kind() != Variable.Kind.VAR);
  }

  /** Takes on a callee's events, with its pointers renamed. */
  void replay(List<Event> events, Map<Variable, Expr> renamed, Tree at) {
    Set<List<Object>> seen = new HashSet<>();
    for (Event event : events) {
      Expr place = rename(event.place(), renamed);
      if (seen.add(List.of(place, event.moved()))) {
        add(new Event(place, event.moved(), now(), f.span(at)));
      }
    }
  }

  private static Expr rename(Expr place, Map<Variable, Expr> renamed) {
    if (place instanceof Expr.Read read) {
      return renamed.getOrDefault(read.variable(), place);
    }
    return Exprs.mapOperands(place, operand -> rename(operand, renamed));
  }

  /** Checks a reference as it is followed, and returns its place. */
  Expr use(Value.Ref ref, Tree at) {
    uses.add(new Use(ref, at));
    check(ref, at, reaching);
    return ref.place();
  }

  private void check(Value.Ref ref, Tree at, Set<Event> events) {
    for (Event event : events) {
      if (!covers(event.place(), ref.place())) {
        continue;
      }
      if (event.moved()) {
        throw f.refuse(
            BodyTag.SECOND_HOME,
            at,
            "this was stored in another place, and a shader keeps a copy there where Java would"
                + " share one object; store it last, or go on through its new place",
            new Diagnostic.Note(event.span(), "it is stored here"));
      }
      if (event.time() > ref.born()) {
        throw f.refuse(
            BodyTag.STALE_REFERENCE,
            at,
            "the slot that this refers to may have been replaced, and a shader would see the new"
                + " object where Java sees the old; read what you need before replacing it",
            new Diagnostic.Note(event.span(), "the slot is replaced here"));
      }
    }
  }

  /** Whether {@code slot} may be {@code place} or hold it. */
  private static boolean covers(Expr slot, Expr place) {
    return mayAlias(slot, place)
        || (!(place instanceof Expr.Read) && covers(slot, place.operands().get(0)));
  }

  private static boolean mayAlias(Expr a, Expr b) {
    if (a instanceof Expr.Field x && b instanceof Expr.Field y) {
      return x.index() == y.index() && mayAlias(x.base(), y.base());
    }
    if (a instanceof Expr.Index x && b instanceof Expr.Index y) {
      boolean constant = x.index() instanceof Expr.Literal && y.index() instanceof Expr.Literal;
      return (!constant || x.index().equals(y.index())) && mayAlias(x.base(), y.base());
    }
    return a.equals(b);
  }

  /** Reads alternatives, each from the present state, and goes on with all that they may do. */
  void branches(List<Runnable> alternatives) {
    Set<Event> before = reaching;
    Set<Event> after = new LinkedHashSet<>();
    for (Runnable alternative : alternatives) {
      reaching = new LinkedHashSet<>(before);
      alternative.run();
      after.addAll(reaching);
    }
    reaching = after;
  }

  /** Ends a path; after a break or a continue, its events come back at {@link #land}. */
  void jump(boolean returns) {
    if (!returns) {
      jumped.addAll(reaching);
    }
    reaching = new LinkedHashSet<>();
  }

  /** Marks a place that jumps may come to. */
  void land() {
    reaching.addAll(jumped);
  }

  /** Reads a loop, then checks its older references against what the turn before may have done. */
  void loop(Runnable turn) {
    int start = now();
    int firstUse = uses.size();
    branches(List.of(turn, () -> {}));
    land();
    for (Use use : uses.subList(firstUse, uses.size())) {
      boolean outerOwner = birth(requireNonNull(Exprs.root(use.ref().place()))) < start;
      Set<Event> carried = new LinkedHashSet<>(reaching);
      carried.removeIf(
          event ->
              event.time() < start || !(event.moved() ? outerOwner : use.ref().born() < start));
      f.attempt(() -> check(use.ref(), use.at(), carried));
    }
  }
}
