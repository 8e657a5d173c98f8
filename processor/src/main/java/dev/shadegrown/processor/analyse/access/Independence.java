package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.internal.SharedBinding.Combiner;
import dev.shadegrown.internal.SharedBinding.Slots;
import dev.shadegrown.internal.SharedBinding.Step;
import dev.shadegrown.processor.analyse.access.Access.Kind;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says what it takes for threads of the JVM to share one entry's items. The race check reports what
 * is sure to go wrong; this must be sure that nothing does.
 */
public final class Independence {
  /**
   * A binding in which items might meet.
   *
   * @param apart holds in a dispatch whose items do not
   * @param accumulated what the entry changes in it, if it only accumulates there; else empty
   */
  public record Meeting(Expr apart, List<Slots> accumulated) {
    /** For an entry that must run in order. */
    public static final Meeting ALWAYS = new Meeting(Exprs.FALSE, List.of());
  }

  private final Terms terms;
  private final Items items;
  private final Dependences dependences;
  private final List<Access> accesses;

  Independence(Terms terms, Items items, Dependences dependences, List<Access> accesses) {
    this.terms = terms;
    this.items = items;
    this.dependences = dependences;
    this.accesses = accesses;
  }

  List<Meeting> meetings(ShaderDecl shader, ShaderDecl.Entry entry) {
    Map<Variable, List<Access>> byBinding = new LinkedHashMap<>();
    for (Access access : accesses) {
      byBinding.computeIfAbsent(access.binding(), unused -> new ArrayList<>()).add(access);
    }
    List<Meeting> meetings = new ArrayList<>();
    for (List<Access> all : byBinding.values()) {
      List<Access> changes = Lists.filter(all, access -> access.kind() != Kind.READ);
      if ((long) changes.size() * all.size() > SharedSlots.MAX_PAIRS) {
        return List.of(Meeting.ALWAYS);
      }
      Expr apart = apart(entry, changes, all);
      if (!apart.equals(Exprs.TRUE)) {
        meetings.add(new Meeting(apart, accumulated(shader, changes, all)));
      }
    }
    return meetings;
  }

  /** An id often has three axes where the code uses one, so fewer axes are tried too. */
  private Expr apart(ShaderDecl.Entry entry, List<Access> changes, List<Access> all) {
    for (int axes = items.axes(); axes > 0; axes--) {
      Set<Expr> tests =
          separation(
              axes == items.axes() ? dependences : new Dependences(terms, items.onAxes(axes)),
              changes,
              all);
      if (tests != null) {
        for (int axis = axes; axis < (entry.index() == null ? 3 : items.axes()); axis++) {
          tests.add(
              Exprs.binary(Operator.LESS_EQUAL, SharedSlots.COUNTS.get(axis).read(), Exprs.of(1)));
        }
        return SharedSlots.allOf(tests);
      }
    }
    return Exprs.FALSE;
  }

  private static @Nullable Set<Expr> separation(
      Dependences dependences, List<Access> changes, List<Access> all) {
    Set<Expr> tests = new LinkedHashSet<>();
    for (Access change : changes) {
      for (Access other : all) {
        Set<Expr> needed =
            storeAlike(change, other) ? Set.of() : dependences.separation(change, other);
        if (needed == null) {
          return null;
        }
        tests.addAll(needed);
      }
    }
    return tests;
  }

  /** Whether both store the one value that every item has, as in {@code found[0] = true}. */
  private static boolean storeAlike(Access a, Access b) {
    return a.kind() == Kind.WRITE
        && b.kind() == Kind.WRITE
        && a.value().uniform()
        && a.value().equals(b.value());
  }

  private List<Slots> accumulated(ShaderDecl shader, List<Access> changes, List<Access> all) {
    Set<Slots> found = new LinkedHashSet<>();
    for (Access change : changes) {
      Update update = change.update();
      if (update == null
          || Lists.any(
              all, other -> other.kind() == Kind.READ && !dependences.disjoint(change, other))) {
        return List.of();
      }
      Slots slots = new Slots(combiner(update), path(shader, change));
      if (Lists.any(found, other -> other.combiner() != slots.combiner() && meet(other, slots))) {
        return List.of();
      }
      found.add(slots);
    }
    return List.copyOf(found);
  }

  private static Combiner combiner(Update update) {
    String name = update.combiner().name();
    return Combiner.valueOf(
        update.operand().type().scalar() == Scalar.UINT ? "UNSIGNED_".concat(name) : name);
  }

  private List<Step> path(ShaderDecl shader, Access access) {
    List<Step> path = new ArrayList<>();
    for (ShaderDecl.Component component : shader.components()) {
      ShaderDecl.Group group = component instanceof ShaderDecl.Group shared ? shared : null;
      for (ShaderDecl.Binding binding :
          group != null ? group.bindings() : List.of((ShaderDecl.Binding) component)) {
        if (binding.variable().equals(access.binding())) {
          if (group != null) {
            path.add(new Step(group.name()));
          }
          for (String field : binding.name().split("\\.", -1)) {
            path.add(new Step(field));
          }
        }
      }
    }
    Type type = access.binding().type();
    Iterator<Integer> members = access.members().iterator();
    Iterator<Term> indices = access.indices().iterator();
    while (members.hasNext() || indices.hasNext()) {
      if (type instanceof Type.Struct struct) {
        Type.Member member = struct.members().get(members.next());
        path.add(new Step(member.name()));
        type = member.type();
      } else {
        path.add(elements(Polynomial.of(indices.next(), terms)));
        type = type.indexed();
      }
    }
    return path;
  }

  /** The elements that an index can name: {@code 2 * k + 1} is every other one, from the second. */
  private static Step elements(Polynomial index) {
    long stride = 0;
    for (Map.Entry<List<Term>, Long> monomial : index.monomials().entrySet()) {
      if (!monomial.getKey().isEmpty()) {
        stride = Dependences.gcd(stride, Math.abs(monomial.getValue()));
      }
    }
    long first = stride == 0 ? index.constant() : Math.floorMod(index.constant(), stride);
    return new Step("", (int) first, (int) stride);
  }

  private static boolean meet(Slots a, Slots b) {
    for (int i = 0; i < Math.min(a.path().size(), b.path().size()); i++) {
      Step one = a.path().get(i);
      Step other = b.path().get(i);
      long stride = Dependences.gcd(one.stride(), other.stride());
      long gap = (long) one.first() - other.first();
      if (!one.field().equals(other.field()) || (stride == 0 ? gap : gap % stride) != 0) {
        return false;
      }
    }
    return true;
  }
}
