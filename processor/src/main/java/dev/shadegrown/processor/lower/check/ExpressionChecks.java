package dev.shadegrown.processor.lower.check;

import dev.shadegrown.processor.analyse.proof.Obligation;
import dev.shadegrown.processor.analyse.range.Interval;
import dev.shadegrown.processor.analyse.range.LoopCounter;
import dev.shadegrown.processor.analyse.range.RangeFacts;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Variant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Lowers expressions. Each index and divisor that the facts do not show safe is tested first. */
final class ExpressionChecks {
  final OriginTracking origins;

  private final CheckInsertion program;
  private final FailureReporting failures;
  private final RangeFacts facts;
  private final CheckMode mode;
  private final boolean checked;
  private final Span callSite;

  /** The accesses that were checked ahead of their loop. */
  private final Set<Expr.Index> checkedAhead = new HashSet<>();

  private final UnaryOperator<Expr> operands = this::expression;
  private List<Stmt> out = new ArrayList<>();
  private boolean fails;

  /** The condition under which Java evaluates the operand being read. */
  private Expr guard = Exprs.TRUE;

  ExpressionChecks(CheckInsertion program, RangeFacts facts, CheckMode mode, Span callSite) {
    this.program = program;
    this.facts = facts;
    this.mode = mode;
    this.callSite = callSite;
    checked = mode != CheckMode.UNCHECKED;
    failures = program.failures;
    origins = new OriginTracking(program, mode, callSite, this::emit);
  }

  /** Whether an operation's lowering depends on ranges even where nothing is checked. */
  static boolean asksRanges(Expr expr) {
    return expr instanceof Expr.Call call
        ? KnownRanges.mayInline(call)
        : expr instanceof Expr.Binary binary
            && binary.op().divides()
            && Exprs.word(binary.type())
            && binary.type().scalar() != Scalar.UINT;
  }

  /** Whether the code read so far can record a failure. */
  boolean fails() {
    return fails || origins.fails();
  }

  void emit(Stmt statement) {
    out.add(statement);
  }

  List<Stmt> capture(Runnable reader) {
    List<Stmt> saved = out;
    List<Stmt> captured = new ArrayList<>();
    out = captured;
    origins.scoped(reader);
    out = saved;
    return captured;
  }

  void report(Stmt.Report report) {
    if (!checked) {
      return;
    }
    List<Expr> values = Lists.map(report.values(), value -> share(expression(value)));
    Site site = report.site();
    if (site.prints()) {
      out.add(failures.print(mode, site, values));
    } else {
      fail(
          new Obligation(Obligation.Kind.THROW, report.check()),
          new Site(site.exception(), site.format(), site.arguments(), at(site.span())),
          expression(report.condition()),
          values);
    }
  }

  private void fail(Obligation obligation, Site site, Expr condition, List<Expr> values) {
    fails = true;
    out.add(
        failures.fail(mode, site, program.proofs().bit(obligation), and(guard, condition), values));
  }

  private Span at(Span span) {
    return callSite.equals(Span.NONE) ? span : callSite;
  }

  /**
   * Tests once, before a loop, the bounds of the arrays that each of its iterations indexes by the
   * counter.
   *
   * @param natural whether the counter cannot start below zero; if it can, it is declared already
   */
  void checkAhead(Stmt.Loop loop, boolean natural) {
    for (Expr.Index access : LoopCounter.indexedByCounter(loop)) {
      Expr end = ((Expr.Binary) loop.condition()).right();
      Expr bound = Exprs.bound(access);
      if (!facts.atMost(end, bound)) {
        fail(
            new Obligation(Obligation.Kind.INDEX, access.check()),
            outOfBounds(access),
            Exprs.binary(Operator.GREATER, expression(end), expression(bound)),
            List.of());
      }
      if (!natural) {
        fail(
            new Obligation(Obligation.Kind.INDEX, access.check()),
            outOfBounds(access),
            Exprs.binary(Operator.LESS, access.index(), Exprs.of(0)),
            List.of());
      }
      checkedAhead.add(access);
    }
  }

  /** Lowers an operand; a call that can fail becomes a statement, to keep failures in order. */
  Expr expression(Expr expr) {
    Expr lowered = operation(expr);
    return lowered instanceof Expr.Call && Exprs.effects(lowered) ? share(lowered) : lowered;
  }

  Expr operation(Expr expr) {
    Expr lowered = reference(expr);
    origins.use(lowered, guard);
    return lowered;
  }

  /** Lowers an expression whose value is only passed on, and so may be null. */
  Expr reference(Expr expr) {
    if (Exprs.isLeaf(expr)) {
      return expr;
    } else if (expr instanceof Expr.Binary binary && binary.op().logical()) {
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
    Expr lowered = Exprs.mapOperands(expr, operands);
    if (lowered instanceof Expr.Call call) {
      Expr plain = KnownRanges.inline((Expr.Call) expr, call.operands(), facts);
      if (plain != null) {
        return plain;
      }
      CheckInsertion.Lowered callee = program.callee(call.callee(), mode, at(call.span()));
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
    Expr result = facts.assuming(condition, holds, () -> expression(operand));
    guard = saved;
    return result;
  }

  private Expr length(Expr array) {
    Variable length =
        program.shader.variant() == Variant.RUNTIME && !(array instanceof Expr.Index)
            ? program.shader.generated().lengths().get(Exprs.root(array))
            : null;
    return length == null ? new Expr.Length(array) : length.read();
  }

  private Site outOfBounds(Expr.Index access) {
    String kind = access.base().type() instanceof Type.Array ? "ArrayIndex" : "Index";
    return new Site(
        "java.lang." + kind + "OutOfBoundsException",
        "Index %d out of bounds for length %d",
        List.of(Scalar.INT, Scalar.INT),
        at(access.span()));
  }

  /** Checks an index; one with no check is the compiler's own, and in range. */
  Expr index(Expr.Index lowered, Expr.Index original) {
    if (!checked) {
      return lowered;
    }
    Expr bound = Exprs.bound(original);
    Expr index = lowered.index();
    if (!original.check().equals(Check.NONE)
        && !checkedAhead.contains(original)
        && !facts.within(original.index(), bound)) {
      index = share(index);
      Expr length = bound instanceof Expr.Length ? length(lowered.base()) : bound;
      fail(
          new Obligation(Obligation.Kind.INDEX, original.check()),
          outOfBounds(original),
          Exprs.binary(
              Operator.GREATER_EQUAL,
              Exprs.convert(Scalar.UINT, index),
              Exprs.convert(Scalar.UINT, length)),
          List.of(index, length));
    }
    facts.narrow(original.index(), Interval.NATURAL);
    facts.order(original.index(), bound, 1);
    return new Expr.Index(lowered.base(), index, lowered.check());
  }

  private Expr divide(Expr.Binary lowered, Expr.Binary original) {
    Expr divisor = lowered.right();
    boolean nonZero =
        facts.range(original.right()).excludesZero()
            || (original.right() instanceof Expr.Construct parts
                && !parts.operands().isEmpty()
                && Lists.all(parts.operands(), part -> facts.range(part).excludesZero()));
    if (checked && !nonZero) {
      divisor = share(divisor);
      Expr zero = Exprs.binary(Operator.EQUAL, divisor, Exprs.zero(divisor.type()));
      Expr any = Builtins.any(zero);
      fail(
          new Obligation(Obligation.Kind.DIVISOR, original.check()),
          new Site("java.lang.ArithmeticException", "/ by zero", List.of(), at(original.span())),
          any,
          List.of());
    }
    boolean signed = lowered.type().scalar() != Scalar.UINT;
    boolean leftNatural = facts.range(original.left()).natural();
    Interval right = facts.range(original.right());
    if (lowered.type() == Scalar.INT
        && right.min() != right.max()
        && program.shader.variant() == Variant.RUNTIME) {
      int bit =
          checked
              ? program.proofs().bit(new Obligation(Obligation.Kind.SIGN, original.check()))
              : 0;
      return program.divisions.byMagnitude(
          lowered.op(),
          lowered.left(),
          leftNatural,
          divisor,
          bit == 0 ? Exprs.TRUE : failures.enabled(bit));
    }
    if (lowered.op() == Operator.DIVIDE
        && lowered.type() == Scalar.INT
        && leftNatural
        && right.min() > 0
        && program.shader.variant() != Variant.RUNTIME) {
      return Builtins.naturalQuotient(lowered.left(), divisor);
    }
    return lowered.op() == Operator.REMAINDER && signed && !(leftNatural && right.natural())
        ? program.divisions.remainder(lowered.left(), divisor)
        : lowered.withOperands(List.of(lowered.left(), divisor));
  }

  private Expr share(Expr expr) {
    return expr instanceof Expr.Read || expr instanceof Expr.Literal
        ? expr
        : Rewrites.hold("checked", expr, out);
  }

  private static Expr and(Expr left, Expr right) {
    return left.equals(Exprs.TRUE)
        ? right
        : right.equals(Exprs.TRUE) ? left : Exprs.binary(Operator.LOGICAL_AND, left, right);
  }
}
