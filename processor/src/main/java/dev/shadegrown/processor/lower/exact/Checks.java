package dev.shadegrown.processor.lower.exact;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.Variant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Lowers one function's statements. Where they are checked, each index and divisor that the facts
 * cannot vouch for is tested first, and an invocation that has failed writes no more storage.
 */
final class Checks {
  private final Exactness program;
  private final Faults faults;
  private final Facts facts;
  private final Mode mode;
  private final boolean checked;
  private final Span blame;

  /** The accesses that were checked ahead of their loop. */
  private final Set<Expr.Index> swept = new HashSet<>();

  private List<Stmt> out = new ArrayList<>();
  private boolean fails;

  /** The condition under which Java evaluates the operand being read. */
  private Expr guard = Exprs.TRUE;

  Checks(Exactness program, Facts facts, Mode mode, Span blame) {
    this.program = program;
    this.facts = facts;
    this.mode = mode;
    checked = mode != Mode.UNCHECKED;
    this.blame = blame;
    faults = program.faults;
  }

  /** Whether the statements read so far can record a failure. */
  boolean fails() {
    return fails;
  }

  List<Stmt> block(List<Stmt> statements) {
    return capture(() -> statements.forEach(this::statement));
  }

  private List<Stmt> capture(Runnable reader) {
    List<Stmt> saved = out;
    List<Stmt> captured = new ArrayList<>();
    out = captured;
    reader.run();
    out = saved;
    return captured;
  }

  private void statement(Stmt statement) {
    if (statement instanceof Stmt.Declare declare) {
      Expr value = whole(declare.value(), declare.span());
      facts.assign(declare.variable(), declare.value());
      out.add(new Stmt.Declare(declare.variable(), value, declare.span()));
    } else if (statement instanceof Stmt.Assign assign) {
      assign(assign);
    } else if (statement instanceof Stmt.Evaluate evaluate) {
      Expr call =
          evaluate.call() instanceof Expr.Call || evaluate.call() instanceof Expr.Apply
              ? operation(evaluate.call())
              : null;
      if (call == null) {
        expression(evaluate.call());
      } else {
        store(call, new Stmt.Evaluate(call, evaluate.span()));
      }
    } else if (statement instanceof Stmt.Report report) {
      report(report);
    } else if (statement instanceof Stmt.If branch) {
      branch(branch);
    } else if (statement instanceof Stmt.Loop loop) {
      loop(loop);
    } else {
      List<Expr> expressions =
          statement.expressions().stream()
              .map(
                  expr ->
                      statement instanceof Stmt.Return exit
                          ? whole(expr, exit.span())
                          : expression(expr))
              .toList();
      out.add(
          statement.with(
              expressions,
              statement.blocks().stream().map(block -> facts.scoped(() -> block(block))).toList()));
      statement.blocks().forEach(block -> assigned(block).forEach(facts::forget));
    }
    pointedTo(statement).forEach(facts::forget);
  }

  private void assign(Stmt.Assign assign) {
    // Java evaluates the indices, then the value, and only then checks the last index.
    Expr place =
        assign.place() instanceof Expr.Index index
            ? new Expr.Index(expression(index.base()), expression(index.index()), index.span())
            : expression(assign.place());
    Expr value =
        place instanceof Expr.Read read && read.variable().local()
            ? whole(assign.value(), assign.span())
            : expression(assign.value());
    if (place instanceof Expr.Index index) {
      place = index(index, (Expr.Index) assign.place());
    }
    Variable root = requireNonNull(Exprs.root(place));
    if (place instanceof Expr.Read) {
      facts.assign(root, assign.value());
    } else {
      facts.forget(root);
    }
    store(place, new Stmt.Assign(place, value, assign.span()));
  }

  /** Emits a statement that may write storage, through a place or a built-in. */
  private void store(Expr subject, Stmt statement) {
    out.add(
        checked && writesStorage(subject)
            ? new Stmt.If(faults.sound(mode), List.of(statement), List.of(), Span.NONE)
            : statement);
  }

  private static boolean writesStorage(Expr subject) {
    Variable root =
        Exprs.root(
            subject instanceof Expr.Apply apply && apply.builtin().has(Trait.WRITES)
                ? apply.operands().get(0)
                : subject);
    return root != null && root.kind() == Variable.Kind.BINDING;
  }

  /** Lowers a statement's whole value, which may be a call with effects. */
  private Expr whole(Expr expr, Span span) {
    Expr value =
        expr instanceof Expr.Call || expr instanceof Expr.Apply
            ? operation(expr)
            : expression(expr);
    if (!checked || !(value instanceof Expr.Apply) || !writesStorage(value)) {
      return value;
    }
    Variable result = Variable.temporary("result", value.type(), Variable.Kind.VAR);
    out.add(new Stmt.Declare(result, Exprs.zero(value.type()), span));
    store(value, new Stmt.Assign(result.read(), value, span));
    return result.read();
  }

  private void report(Stmt.Report report) {
    if (!checked) {
      return;
    }
    List<Expr> values = report.values().stream().map(value -> share(expression(value))).toList();
    Site site = report.site();
    if (site.prints()) {
      out.add(faults.print(mode, site, values));
    } else {
      fail(
          new Site(site.exception(), site.format(), site.arguments(), at(site.span())),
          expression(report.condition()),
          values);
    }
  }

  private void fail(Site site, Expr condition, List<Expr> values) {
    fails = true;
    out.add(faults.fail(mode, site, and(guard, condition), values));
  }

  private Span at(Span span) {
    return blame.equals(Span.NONE) ? span : blame;
  }

  private void branch(Stmt.If branch) {
    Expr condition = expression(branch.condition());
    List<Stmt> then = arm(branch.condition(), true, () -> block(branch.then()));
    List<Stmt> otherwise = arm(branch.condition(), false, () -> block(branch.otherwise()));
    if (Stmts.endsInJump(then) != Stmts.endsInJump(otherwise)) {
      facts.assume(branch.condition(), Stmts.endsInJump(otherwise));
    }
    branch.blocks().forEach(block -> assigned(block).forEach(facts::forget));
    if (!then.isEmpty() || !otherwise.isEmpty()) {
      out.add(new Stmt.If(condition, then, otherwise, branch.span()));
    }
  }

  private <T> T arm(Expr condition, boolean holds, Supplier<T> reader) {
    return facts.scoped(
        () -> {
          facts.assume(condition, holds);
          return reader.get();
        });
  }

  private void loop(Stmt.Loop loop) {
    List<Stmt> init = block(loop.init());
    Set<Variable> changed = assigned(loop.body());
    LoopCounter counter = LoopCounter.of(loop, changed, facts);
    Interval start = counter == null ? Interval.ANY : facts.range(counter.variable().read());
    changed.addAll(assigned(loop.update()));
    changed.forEach(facts::forget);
    if (mode == Mode.QUICK && counter != null && start.natural()) {
      checkAhead(loop);
    }
    out.add(
        facts.scoped(
            () -> {
              if (counter != null) {
                facts.narrow(counter.variable().read(), counter.from(start));
              }
              return turn(loop, init, counter != null, changed);
            }));
  }

  /**
   * Tests once, before a loop, the bounds of the arrays that each of its turns indexes by the
   * counter.
   */
  private void checkAhead(Stmt.Loop loop) {
    for (Expr.Index access : LoopCounter.sweeps(loop)) {
      Expr end = ((Expr.Binary) loop.condition()).right();
      Expr bound = bound(access);
      if (!facts.atMost(end, bound)) {
        fail(
            outOfBounds(access),
            Exprs.binary(Operator.GREATER, expression(end), expression(bound)),
            List.of());
      }
      swept.add(access);
    }
  }

  private Stmt turn(Stmt.Loop loop, List<Stmt> init, boolean counted, Set<Variable> changed) {
    Stmt exit = new Stmt.Break(loop.label(), loop.span());
    Expr[] tests = {Exprs.TRUE, Exprs.TRUE};
    List<Stmt> body = capture(() -> tests[0] = expression(loop.condition()));
    if (!body.isEmpty()) {
      body.add(new Stmt.If(Exprs.not(tests[0]), List.of(exit), List.of(), loop.span()));
      tests[0] = Exprs.TRUE;
    }
    // After a failure the values are wrong, and a loop that hangs on them might never end.
    if (checked && !counted && !program.synchronises(List.of(loop))) {
      body.add(
          0, new Stmt.If(Exprs.not(faults.sound(mode)), List.of(exit), List.of(), loop.span()));
    }
    body.addAll(arm(loop.condition(), true, () -> block(loop.body())));
    changed.forEach(facts::forget);
    List<Stmt> update = block(loop.update());
    update.addAll(capture(() -> tests[1] = expression(loop.repeat())));
    return new Stmt.Loop(loop.label(), init, tests[0], body, update, tests[1], loop.span());
  }

  /** The variables that statements may change. */
  private static Set<Variable> assigned(List<Stmt> statements) {
    Set<Variable> found = new LinkedHashSet<>();
    Stmts.walk(
        statements,
        statement -> {
          found.addAll(pointedTo(statement));
          if (statement instanceof Stmt.Assign assign) {
            found.add(requireNonNull(Exprs.root(assign.place())));
          }
        });
    return found;
  }

  /** The locals that a statement's own call may change. */
  private static List<Variable> pointedTo(Stmt statement) {
    return statement.expressions().stream()
        .filter(Exprs::effects)
        .flatMap(call -> call.operands().stream())
        .map(Exprs::root)
        .filter(
            root ->
                root != null
                    && (root.kind() == Variable.Kind.VAR || root.kind() == Variable.Kind.POINTER))
        .toList();
  }

  /** Lowers an operand; a call that can fail becomes a statement, to keep failures in order. */
  private Expr expression(Expr expr) {
    Expr lowered = operation(expr);
    return lowered instanceof Expr.Call && Exprs.effects(lowered) ? share(lowered) : lowered;
  }

  private Expr operation(Expr expr) {
    if (expr instanceof Expr.Binary binary && binary.op().logical()) {
      Expr left = expression(binary.left());
      return binary.withOperands(
          List.of(
              left,
              lazy(binary.left(), left, binary.op() == Operator.LOGICAL_AND, binary.right())));
    } else if (expr instanceof Expr.Select select) {
      Expr condition = expression(select.condition());
      return new Expr.Select(
          condition,
          lazy(select.condition(), condition, true, select.ifTrue()),
          lazy(select.condition(), condition, false, select.ifFalse()));
    }
    Expr lowered = Exprs.mapOperands(expr, this::expression);
    if (lowered instanceof Expr.Call call) {
      Exactness.Lowered callee = program.callee(call.callee(), mode, at(call.span()));
      fails |= callee.fails();
      return new Expr.Call(callee.signature(), call.operands(), call.span());
    } else if (lowered instanceof Expr.Index index) {
      return index(index, (Expr.Index) expr);
    } else if (lowered instanceof Expr.Length length) {
      return length(length.array());
    }
    return lowered instanceof Expr.Binary binary
            && binary.op().divides()
            && Exprs.word(binary.type())
        ? divide(binary, (Expr.Binary) expr)
        : lowered;
  }

  private Expr lazy(Expr condition, Expr lowered, boolean holds, Expr operand) {
    Expr saved = guard;
    guard = and(saved, holds ? lowered : Exprs.not(lowered));
    Expr result = arm(condition, holds, () -> expression(operand));
    guard = saved;
    return result;
  }

  private Expr length(Expr array) {
    Variable length =
        program.shader.variant() == Variant.RUNTIME
            ? program.shader.generated().lengths().get(Exprs.root(array))
            : null;
    return length == null ? new Expr.Length(array) : length.read();
  }

  private static Expr bound(Expr.Index access) {
    Type base = access.base().type();
    int size =
        base instanceof Type.Array array
            ? array.length()
            : base instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Vector) base).size();
    return size == Type.Array.RUNTIME ? new Expr.Length(access.base()) : Exprs.of(size);
  }

  private Site outOfBounds(Expr.Index access) {
    String kind = access.base().type() instanceof Type.Array ? "ArrayIndex" : "Index";
    return new Site(
        "java.lang." + kind + "OutOfBoundsException",
        "Index %d out of bounds for length %d",
        List.of(Scalar.INT, Scalar.INT),
        at(access.span()));
  }

  /** Checks an index; one with no span is the compiler's own, and in range. */
  private Expr index(Expr.Index lowered, Expr.Index original) {
    if (!checked) {
      return lowered;
    }
    Expr bound = bound(original);
    Expr index = lowered.index();
    if (!original.span().equals(Span.NONE)
        && !swept.contains(original)
        && !facts.within(original.index(), bound)) {
      index = share(index);
      Expr length = expression(bound);
      fail(
          outOfBounds(original),
          Exprs.binary(
              Operator.GREATER_EQUAL,
              Exprs.convert(Scalar.UINT, index),
              Exprs.convert(Scalar.UINT, length)),
          List.of(index, length));
    }
    facts.narrow(original.index(), Interval.NATURAL);
    facts.order(original.index(), bound, 1);
    return new Expr.Index(lowered.base(), index, lowered.span());
  }

  private Expr divide(Expr.Binary lowered, Expr.Binary original) {
    Expr divisor = lowered.right();
    boolean nonZero =
        facts.range(original.right()).excludesZero()
            || (original.right() instanceof Expr.Construct parts
                && !parts.operands().isEmpty()
                && parts.operands().stream().allMatch(part -> facts.range(part).excludesZero()));
    if (checked && !nonZero) {
      divisor = share(divisor);
      Expr zero = Exprs.binary(Operator.EQUAL, divisor, Exprs.zero(divisor.type()));
      Expr any =
          divisor.type() instanceof Type.Vector
              ? new Expr.Apply(
                  Builtin.of("any", "any($0)", "any($0)"), List.of(zero), Scalar.BOOL, Span.NONE)
              : zero;
      fail(
          new Site("java.lang.ArithmeticException", "/ by zero", List.of(), at(original.span())),
          any,
          List.of());
    }
    boolean signless =
        lowered.type().scalar() == Scalar.UINT
            || (facts.range(original.left()).natural() && facts.range(original.right()).natural());
    return lowered.op() == Operator.REMAINDER && !signless
        ? program.remainders.of(lowered.left(), divisor)
        : lowered.withOperands(List.of(lowered.left(), divisor));
  }

  private Expr share(Expr expr) {
    if (expr instanceof Expr.Read || expr instanceof Expr.Literal) {
      return expr;
    }
    Variable value = Variable.temporary("checked", expr.type(), Variable.Kind.LET);
    out.add(new Stmt.Declare(value, expr, Span.NONE));
    return value.read();
  }

  private static Expr and(Expr left, Expr right) {
    return left.equals(Exprs.TRUE)
        ? right
        : right.equals(Exprs.TRUE) ? left : Exprs.binary(Operator.LOGICAL_AND, left, right);
  }
}
