package dev.shadegrown.processor.analyse.access;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.analyse.Spans;
import dev.shadegrown.processor.analyse.access.Term.Variation;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs one entry on {@link Term}s, through each of its calls, and notes its accesses to some
 * bindings, among them all that it writes. One iteration of a loop stands for all.
 */
final class AccessFinder {
  /** Bounds the time that an entry takes, whose calls may multiply. */
  private static final int MAX_STEPS = 100_000;

  private static final Label RETURN = new Label("return");

  private static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooLarge() {
      super(null, null, false, false);
    }
  }

  /** A jump that is taken if a condition holds, or with null always, and has not yet landed. */
  private record Jump(Label target, @Nullable Term condition) {}

  private final Terms terms;
  private final Map<Signature, Function> functions;
  private final IdentityHashMap<Stmt, Update> updates;
  private final Set<Stmt> readers;
  private final Predicate<Variable> followed;
  private final List<Access> accesses = new ArrayList<>();
  private final List<Access> texels = new ArrayList<>();
  private final Map<Variable, Term> fixed = new HashMap<>();
  private final Map<Signature, Boolean> touchesMemory = new HashMap<>();
  private final List<Term> conditions = new ArrayList<>();

  /** For each loop, the positions of its first access and of the one after its last. */
  private final List<int[]> loops = new ArrayList<>();

  private final List<Jump> jumps = new ArrayList<>();
  private Map<Variable, Term> values = new HashMap<>();
  private List<Term> results = new ArrayList<>();
  private Span at = Span.NONE;
  private int steps;

  /** Takes the program's updates, and the declarations that read slots only for them. */
  AccessFinder(
      Terms terms,
      Map<Signature, Function> functions,
      IdentityHashMap<Stmt, Update> updates,
      Set<Stmt> readers,
      Predicate<Variable> followed) {
    this.terms = terms;
    this.functions = functions;
    this.updates = updates;
    this.readers = readers;
    this.followed = followed;
  }

  /** The accesses in the order of the code; null if the entry is too large to follow. */
  @Nullable List<Access> find(Program.Entry entry, Items items) {
    for (ShaderDecl.Parameter parameter : entry.decl().parameters()) {
      if (parameter.variable().local()) {
        fixed.put(parameter.variable(), items.input(parameter.variable(), parameter.hints()));
      }
    }
    try {
      block(requireNonNull(functions.get(entry.signature())).body());
      return accesses;
    } catch (TooLarge e) {
      return null;
    }
  }

  /** The accesses to storage textures that {@link #find} came across, indexed by coordinates. */
  List<Access> texels() {
    return texels;
  }

  /** Whether some loop holds both accesses, given their positions among those found. */
  boolean shareLoop(int a, int b) {
    return Lists.any(loops, loop -> loop[0] <= Math.min(a, b) && Math.max(a, b) < loop[1]);
  }

  private void spend(int work) {
    steps += work;
    if (steps > MAX_STEPS) {
      throw new TooLarge();
    }
  }

  private void block(List<Stmt> statements) {
    Stmt previous = null;
    for (Stmt statement : statements) {
      // A throw ends the dispatch, so it excuses no race in the code that follows.
      if (!(statement instanceof Stmt.Return
          && previous instanceof Stmt.Report report
          && !report.site().prints())) {
        statement(statement);
      }
      previous = statement;
    }
  }

  private void statement(Stmt statement) {
    spend(1);
    at = Spans.of(statement, at);
    Update update = updates.get(statement);
    if (update != null) {
      note(Access.Kind.UPDATE, update.place(), value(update.operand()), update, update.span());
    } else if (statement instanceof Stmt.Declare declare) {
      if (!readers.contains(statement)) {
        Term value = value(declare.value());
        (declare.variable().kind() == Variable.Kind.VAR ? values : fixed)
            .put(declare.variable(), value);
      }
    } else if (statement instanceof Stmt.Assign assign) {
      assign(assign.place(), value(assign.value()), assign.span());
    } else if (statement instanceof Stmt.If branch) {
      branch(branch);
    } else if (statement instanceof Stmt.Loop loop) {
      loop(loop);
    } else if (statement instanceof Stmt.Switch choice) {
      choose(choice);
    } else if (statement instanceof Stmt.Block block) {
      Map<Variable, Term> before = copy();
      block(block.body());
      land(block.label());
      forget(Stmts.changed(block.body()), before, block.label());
    } else if (statement instanceof Stmt.Break jump) {
      jumps.add(new Jump(jump.target(), null));
    } else if (statement instanceof Stmt.Continue jump) {
      jumps.add(new Jump(jump.target(), null));
    } else if (statement instanceof Stmt.Return exit) {
      exit.expressions().forEach(result -> results.add(value(result)));
      jumps.add(new Jump(RETURN, null));
    } else if (statement instanceof Stmt.Evaluate evaluate && Exprs.root(evaluate.call()) != null) {
      // Only its indices are evaluated, for their checks.
      path(evaluate.call(), new ArrayList<>(), new ArrayList<>());
    } else {
      statement.expressions().forEach(this::value);
    }
  }

  private void assign(Expr place, Term value, Span span) {
    Variable root = requireNonNull(Exprs.root(place));
    if (root.kind() == Variable.Kind.BINDING) {
      note(Access.Kind.WRITE, place, value, null, span);
    } else if (place instanceof Expr.Read && root.local()) {
      values.put(root, value);
    } else {
      List<Term> parts = new ArrayList<>(List.of(value));
      path(place, new ArrayList<>(), parts);
      if (root.local()) {
        parts.add(read(root));
        values.put(root, terms.unknown(root, parts, root.type()));
      }
    }
  }

  private Map<Variable, Term> copy() {
    spend(values.size() / 8);
    return new HashMap<>(values);
  }

  /** Follows statements that run only where a condition holds. */
  private void under(Term condition, Runnable follow) {
    int mark = jumps.size();
    conditions.add(condition);
    follow.run();
    conditions.remove(conditions.size() - 1);
    jumps
        .subList(mark, jumps.size())
        .replaceAll(
            jump ->
                new Jump(
                    jump.target(),
                    jump.condition() == null
                        ? condition
                        : terms.binary(Operator.LOGICAL_AND, condition, jump.condition())));
  }

  private void land(Label label) {
    jumps.removeIf(jump -> jump.target().equals(label));
  }

  private void branch(Stmt.If branch) {
    Term condition = value(branch.condition());
    Map<Variable, Term> before = copy();
    under(condition, () -> block(branch.then()));
    Map<Variable, Term> then = values;
    values = before;
    under(terms.not(condition), () -> block(branch.otherwise()));
    if (Stmts.endsInJump(branch.otherwise())) {
      values = then;
    } else if (!Stmts.endsInJump(branch.then())) {
      values.replaceAll(
          (variable, other) -> terms.select(condition, then.getOrDefault(variable, other), other));
    }
  }

  private void choose(Stmt.Switch choice) {
    Term selector = value(choice.selector());
    Map<Variable, Term> before = copy();
    Set<Variable> changed = new LinkedHashSet<>();
    for (Stmt.Case arm : choice.cases()) {
      values = new HashMap<>(before);
      Term taken =
          arm.isDefault() || arm.values().size() > 1
              ? terms.unknown(choice.label(), List.of(selector), Scalar.BOOL)
              : terms.binary(Operator.EQUAL, selector, value(arm.values().get(0)));
      under(taken, () -> block(arm.body()));
      changed.addAll(Stmts.changed(arm.body()));
    }
    land(choice.label());
    forget(changed, before, choice.label());
  }

  /** Gives variables values that are not known, though they derive from the earlier ones. */
  private void forget(Set<Variable> changed, Map<Variable, Term> before, Label where) {
    spend(changed.size());
    for (Variable variable : changed) {
      Term old = before.get(variable);
      if (old != null) {
        List<Term> sources = List.of(old, values.getOrDefault(variable, old));
        values.put(variable, terms.unknown(List.of(variable, where), sources, variable.type()));
      }
    }
  }

  private void loop(Stmt.Loop loop) {
    block(loop.init());
    Map<Variable, Term> before = copy();
    Set<Variable> inBody = Stmts.changed(loop.body());
    Set<Variable> changed = new LinkedHashSet<>(inBody);
    changed.addAll(Stmts.changed(loop.update()));
    forget(changed, before, loop.label());
    count(loop, inBody, before);
    int first = accesses.size();
    int mark = jumps.size();
    under(
        value(loop.condition()),
        () -> {
          block(loop.body());
          land(loop.label());
          block(loop.update());
          value(loop.repeat());
        });
    loops.add(new int[] {first, accesses.size()});
    // A jump out of the loop may be taken in any iteration.
    Term left = terms.unknown(loop.label(), List.of(), Scalar.BOOL);
    jumps.subList(mark, jumps.size()).replaceAll(jump -> new Jump(jump.target(), left));
    forget(changed, before, loop.label());
  }

  /** Gives a counter that only the loop's update changes its value in any iteration. */
  private void count(Stmt.Loop loop, Set<Variable> inBody, Map<Variable, Term> before) {
    if (!(loop.update().size() == 1
        && loop.update().get(0) instanceof Stmt.Assign update
        && update.place() instanceof Expr.Read counter
        && counter.type() == Scalar.INT
        && before.containsKey(counter.variable())
        && !inBody.contains(counter.variable())
        && update.value() instanceof Expr.Binary next
        && (next.op() == Operator.ADD || next.op() == Operator.SUBTRACT)
        && next.left().equals(counter))) {
      return;
    }
    Term step = value(next.right());
    Integer known = step.intValue();
    boolean constant = known != null && known > 0;
    if (step.uniform()) {
      boolean repeats =
          loop.repeat().equals(Exprs.TRUE)
              && !Stmts.any(
                  loop.body(),
                  inner ->
                      inner instanceof Stmt.Break
                          || inner instanceof Stmt.Return
                          || (inner instanceof Stmt.Continue jump
                              && !jump.target().equals(loop.label())));
      Term.Counter key = new Term.Counter(steps, constant ? requireNonNull(known) : 1, repeats);
      Term moved = terms.make(key, List.of(), Scalar.INT, Variation.BY_ITEM, null);
      values.put(
          counter.variable(),
          terms.binary(
              next.op(),
              requireNonNull(before.get(counter.variable())),
              constant ? moved : terms.binary(Operator.MULTIPLY, step, moved)));
    }
  }

  private Term value(Expr expr) {
    spend(1);
    Variable root = Exprs.root(expr);
    if (root != null && root.kind() == Variable.Kind.BINDING && followed.test(root)) {
      if (!(expr instanceof Expr.Swizzle) && !isComponent(expr)) {
        return load(expr, root);
      }
    } else if (expr instanceof Expr.Read read) {
      return read(read.variable());
    }
    if (expr instanceof Expr.Length length) {
      List<Term> row = Lists.map(Exprs.indices(length.array()), this::value);
      return terms.make(
          List.of(requireNonNull(Exprs.root(length.array())), "length"),
          row,
          Scalar.INT,
          Variation.UNIFORM,
          row.isEmpty() ? expr : null);
    } else if (expr instanceof Expr.Call call) {
      return call(call);
    }
    List<Term> operands = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      Term condition = condition(expr, operands);
      if (condition == null) {
        operands.add(value(operand));
      } else {
        under(condition, () -> operands.add(value(operand)));
      }
    }
    if (!(expr instanceof Expr.Apply apply) || apply.builtin().pure()) {
      return terms.apply(expr, operands);
    }
    Term result = terms.unknown(apply.builtin(), operands, expr.type());
    if (apply.builtin().has(Trait.TEXEL)
        && apply.operands().get(0).type() instanceof Type.StorageTexture) {
      noteTexel(apply, operands, result);
    }
    return result;
  }

  private void noteTexel(Expr.Apply call, List<Term> operands, Term result) {
    boolean stores = call.builtin().has(Trait.WRITES);
    List<Term> coordinates = new ArrayList<>();
    for (Term operand : operands.subList(1, operands.size() - (stores ? 1 : 0))) {
      int size = operand.type instanceof Type.Vector vector ? vector.size() : 1;
      for (int axis = 0; axis < size; axis++) {
        coordinates.add(terms.component(operand, axis));
      }
    }
    Access.Kind kind = stores ? Access.Kind.WRITE : Access.Kind.READ;
    Variable texture = requireNonNull(Exprs.root(call.operands().get(0)));
    texels.add(new Access(kind, texture, List.of(), coordinates, result, holding(), null, at));
  }

  private static boolean isComponent(Expr expr) {
    return expr instanceof Expr.Index index && !(index.base().type() instanceof Type.Array);
  }

  /** What must hold for Java to evaluate the next operand; null if it always does. */
  private @Nullable Term condition(Expr expr, List<Term> earlier) {
    Operator op = expr instanceof Expr.Binary binary ? binary.op() : Operator.ADD;
    if (earlier.isEmpty() || !(op.logical() || expr instanceof Expr.Select)) {
      return null;
    }
    return op == Operator.LOGICAL_OR || earlier.size() == 2
        ? terms.not(earlier.get(0))
        : earlier.get(0);
  }

  private Term read(Variable variable) {
    Term known = values.getOrDefault(variable, fixed.get(variable));
    if (known != null) {
      return known;
    }
    return switch (variable.kind()) {
      case PARAM, OVERRIDE, CONSTANT, BINDING ->
          terms.make(variable, List.of(), variable.type(), Variation.UNIFORM, variable.read());
      default -> terms.unknown(variable, List.of(), variable.type());
    };
  }

  private Term load(Expr place, Variable root) {
    List<Integer> members = new ArrayList<>();
    List<Term> indices = new ArrayList<>();
    path(place, members, indices);
    Term value = terms.unknown(List.of(root, members), indices, place.type());
    // Atomics and textures are not slots.
    if (!(place.type() instanceof Type.Atomic) && !root.type().opaque()) {
      accesses.add(
          new Access(
              Access.Kind.READ,
              root,
              members,
              indices,
              value,
              holding(),
              null,
              Spans.of(place, at)));
    }
    return value;
  }

  private void note(Access.Kind kind, Expr place, Term value, @Nullable Update update, Span span) {
    List<Integer> members = new ArrayList<>();
    List<Term> indices = new ArrayList<>();
    path(place, members, indices);
    Variable root = requireNonNull(Exprs.root(place));
    accesses.add(new Access(kind, root, members, indices, value, holding(), update, span));
  }

  private void path(Expr place, List<Integer> members, List<Term> indices) {
    if (!(place instanceof Expr.Read)) {
      path(place.operands().get(0), members, indices);
    }
    if (place instanceof Expr.Field field) {
      members.add(field.index());
    } else if (place instanceof Expr.Index index) {
      indices.add(value(index.index()));
    }
  }

  private List<Term> holding() {
    spend(conditions.size() + jumps.size());
    List<Term> all = new ArrayList<>(conditions);
    for (Jump jump : jumps) {
      if (jump.condition() != null) {
        all.add(terms.not(jump.condition()));
      }
    }
    return all;
  }

  private Term call(Expr.Call call) {
    List<Term> arguments = Lists.map(call.operands(), this::value);
    Signature callee = call.callee();
    Function function = requireNonNull(functions.get(callee));
    boolean touches = touchesMemory(function);
    boolean wanted =
        Exprs.word(callee.result())
            || callee.result().scalar() == Scalar.BOOL
            || callee.result() instanceof Type.Struct;
    Term result;
    if (function.raw() == null && (touches || (wanted && isStraight(function)))) {
      result = follow(function, arguments);
    } else {
      result =
          touches || callee.effects()
              ? terms.unknown(callee, arguments, callee.result())
              : terms.apply(call, arguments);
    }
    for (int i = 0; i < arguments.size(); i++) {
      Variable parameter = callee.parameters().get(i);
      if (parameter.kind() == Variable.Kind.POINTER) {
        values.put(
            requireNonNull(Exprs.root(call.operands().get(i))),
            terms.unknown(parameter, arguments, parameter.type()));
      }
    }
    return result;
  }

  private static boolean isStraight(Function function) {
    return Lists.all(function.body(), statement -> statement.blocks().isEmpty());
  }

  private Term follow(Function function, List<Term> arguments) {
    Signature callee = function.signature();
    Map<Variable, Term> callers = values;
    List<Term> outer = results;
    Span site = at;
    int mark = jumps.size();
    values = new HashMap<>();
    results = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Variable parameter = callee.parameters().get(i);
      (parameter.kind() == Variable.Kind.POINTER ? values : fixed).put(parameter, arguments.get(i));
    }
    block(function.body());
    Term result =
        results.size() == 1 ? results.get(0) : terms.unknown(callee, results, callee.result());
    jumps.subList(mark, jumps.size()).clear();
    values = callers;
    results = outer;
    at = site;
    return result;
  }

  /** Whether a function's result or effect may depend on more than its arguments and uniforms. */
  private boolean touchesMemory(Function function) {
    Boolean known = touchesMemory.get(function.signature());
    if (known == null) {
      known =
          function.raw() != null
              || Stmts.any(
                  function.body(),
                  statement ->
                      Lists.any(
                          statement.expressions(), whole -> Exprs.any(whole, this::isMemory)));
      touchesMemory.put(function.signature(), known);
    }
    return known;
  }

  private boolean isMemory(Expr expr) {
    if (expr instanceof Expr.Read read) {
      Variable.Kind kind = read.variable().kind();
      return kind == Variable.Kind.WORKGROUP
          || kind == Variable.Kind.PRIVATE
          || followed.test(read.variable());
    }
    return expr instanceof Expr.Call call
        ? touchesMemory(requireNonNull(functions.get(call.callee())))
        : expr instanceof Expr.Apply apply && !apply.builtin().pure();
  }
}
