package dev.shadegrown.processor.analyse.access;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.analyse.access.Access.Kind;
import dev.shadegrown.processor.analyse.access.Independence.Meeting;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says of each {@link Update} whether items share its slots, and refuses certain races. */
public final class SharedSlots {
  /** What the tests of {@link Sharing} read for the count of items on each axis. */
  public static final List<Variable> COUNTS =
      Lists.map(List.of("x", "y", "z"), name -> new Variable(name, Scalar.INT, Variable.Kind.LET));

  /** Past so many pairs of accesses, slots are taken to be shared. */
  static final int MAX_PAIRS = 10_000;

  /**
   * How one entry's items meet at an update.
   *
   * @param own holds in a dispatch whose items each have their own slots; it may be a literal
   * @param deferrable whether the entry does nothing else with those slots
   */
  public record Sharing(Expr own, boolean deferrable) {
    static final Sharing OWN = new Sharing(Exprs.TRUE, false);
    static final Sharing UNKNOWN = new Sharing(Exprs.FALSE, false);
  }

  private final Map<Signature, Function> functions;
  private final IdentityHashMap<Stmt, Update> updates;
  private final Set<Stmt> readers = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Update, Map<Signature, Sharing>> sharing = new IdentityHashMap<>();
  private final Set<Signature> serial = new HashSet<>();
  private final Map<Signature, Independence> followed = new HashMap<>();
  private final Map<Signature, Update> alwaysShared = new HashMap<>();
  private final Diagnostics diagnostics;

  private SharedSlots(Program program, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    functions = program.index();
    updates = Updates.in(functions);
    updates.values().forEach(update -> readers.add(update.reader()));
  }

  /** Takes the program as the front end gives it. */
  public static SharedSlots of(Program program, Usage usage, Diagnostics diagnostics) {
    SharedSlots slots = new SharedSlots(program, diagnostics);
    for (Program.Entry entry : program.entries()) {
      Reach reach = usage.of(entry.signature());
      if (!entry.trusted() && writesBinding(reach)) {
        slots.entry(entry, reach);
      }
    }
    return slots;
  }

  private static boolean writesBinding(Reach reach) {
    return Lists.any(
        reach.globals().keySet(),
        global -> global.kind() == Variable.Kind.BINDING && reach.writes(global));
  }

  /** Where a compute entry's items might meet if threads of the JVM shared them. */
  public List<Meeting> meetings(ShaderDecl shader, Program.Entry entry, Reach reach) {
    Independence analysis = followed.get(entry.signature());
    // Lines are printed in order, and the Java body of raw code is unknown.
    if (!reach.prints().isEmpty() || reach.raw() || (analysis == null && writesBinding(reach))) {
      return List.of(Meeting.ALWAYS);
    }
    return analysis == null ? List.of() : analysis.meetings(shader, entry.decl());
  }

  /** The update that a statement of that program is, as an object; else null. */
  public @Nullable Update update(Stmt statement) {
    return updates.get(statement);
  }

  /** By each entry that reaches an update. */
  public Map<Signature, Sharing> sharing(Update update) {
    return sharing.getOrDefault(update, Map.of());
  }

  /** Whether every update is always to an item's own slot. */
  public boolean allOwn() {
    return Lists.all(sharing.values(), entries -> Lists.all(entries.values(), Sharing.OWN::equals));
  }

  /** The first update whose slots an entry's items may share in every dispatch, else null. */
  public @Nullable Update alwaysShared(Program.Entry entry) {
    return alwaysShared.get(entry.signature());
  }

  /** Whether an entry does the same in every item, and two of them would race. */
  public boolean isSerial(Program.Entry entry) {
    return serial.contains(entry.signature());
  }

  private void entry(Program.Entry entry, Reach reach) {
    Terms terms = new Terms();
    Items items = new Items(terms, entry.decl());
    AccessFinder finder = new AccessFinder(terms, functions, updates, readers, reach::writes);
    List<Access> accesses =
        entry.decl().stage() == Stage.COMPUTE ? finder.find(entry, items) : null;
    if (accesses == null) {
      for (Function function : reach.functions()) {
        Stmts.walk(function.body(), statement -> note(update(statement), entry, Sharing.UNKNOWN));
      }
      return;
    }
    Dependences dependences = new Dependences(terms, items);
    followed.put(
        entry.signature(),
        new Independence(terms, items, dependences, Rewrites.concat(accesses, finder.texels())));
    if (!itemsAlike(entry, reach)) {
      new Races(entry.decl(), items, dependences, diagnostics)
          .check(accesses, reach.has(Trait.BARRIER));
    } else if (alikeItemsRace(accesses, dependences)) {
      serial.add(entry.signature());
      accesses.forEach(access -> note(access.update(), entry, Sharing.OWN));
      return;
    }
    List<Access> updating = Lists.filter(accesses, access -> access.kind() == Kind.UPDATE);
    Set<Access> judged = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Access access : updating) {
      if (!judged.contains(access)) {
        List<Access> group = Lists.filter(updating, access::alongside);
        judged.addAll(group);
        judge(entry, group, Lists.filter(accesses, access::alongside), dependences, reach.raw());
      }
    }
  }

  /**
   * Judges the updates of one member of one binding together, since one call may stand for many.
   */
  private void judge(
      Program.Entry entry,
      List<Access> group,
      List<Access> all,
      Dependences dependences,
      boolean raw) {
    boolean small = (long) group.size() * all.size() <= MAX_PAIRS;
    Expr own = small ? ownership(group, dependences) : Exprs.FALSE;
    for (Access access : group) {
      boolean deferrable =
          small
              && !raw
              && own.equals(Exprs.FALSE)
              && Lists.all(
                  all, other -> commute(access, other) || dependences.disjoint(access, other));
      note(access.update(), entry, new Sharing(own, deferrable));
    }
  }

  private static Expr ownership(List<Access> group, Dependences dependences) {
    Set<Expr> tests = new LinkedHashSet<>();
    for (int i = 0; i < group.size(); i++) {
      for (Access other : group.subList(0, i + 1)) {
        Set<Expr> needed = dependences.separation(group.get(i), other);
        if (needed == null) {
          return Exprs.FALSE;
        }
        tests.addAll(needed);
      }
    }
    return allOf(tests);
  }

  static Expr allOf(Set<Expr> tests) {
    Expr all = Exprs.TRUE;
    for (Expr test : tests) {
      all = all.equals(Exprs.TRUE) ? test : Exprs.binary(Operator.LOGICAL_AND, all, test);
    }
    return all;
  }

  private static boolean commute(Access a, Access b) {
    return a.update() != null
        && b.update() != null
        && a.update().combiner() == b.update().combiner()
        && a.update().operand().type().equals(b.update().operand().type());
  }

  private void note(@Nullable Update update, Program.Entry entry, Sharing found) {
    if (update != null) {
      if (found.own().equals(Exprs.FALSE)) {
        alwaysShared.putIfAbsent(entry.signature(), update);
      }
      sharing
          .computeIfAbsent(update, unused -> new LinkedHashMap<>())
          .merge(
              entry.signature(),
              found,
              (a, b) -> new Sharing(a.own(), a.deferrable() && b.deferrable()));
    }
  }

  /** Whether nothing tells one item from another: no input is read, and no atomic. */
  private boolean itemsAlike(Program.Entry entry, Reach reach) {
    Set<Variable> read =
        Rewrites.variables(requireNonNull(functions.get(entry.signature())).body());
    return !reach.raw()
        && Collections.disjoint(read, entry.signature().parameters())
        && !Lists.any(reach.builtins(), call -> call.builtin().has(Trait.NON_UNIFORM))
        && !reach.has(Trait.SUBGROUP)
        && !reach.has(Trait.BARRIER);
  }

  /** Such items store the same values, unless one sees what another has changed. */
  private static boolean alikeItemsRace(List<Access> accesses, Dependences dependences) {
    int pairs = 0;
    for (Access write : accesses) {
      for (Access other : write.kind() == Kind.READ ? List.<Access>of() : accesses) {
        if (write.alongside(other)
            && !(write.kind() == Kind.WRITE && other.kind() == Kind.WRITE)
            && !commute(write, other)
            && (++pairs > MAX_PAIRS || !dependences.disjoint(write, other))) {
          return true;
        }
      }
    }
    return false;
  }
}
