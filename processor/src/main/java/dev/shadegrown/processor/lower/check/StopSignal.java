package dev.shadegrown.processor.lower.check;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Exprs.unsigned;
import static dev.shadegrown.processor.lower.check.FailureReporting.SITE;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.FailureBuffer;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Generated;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The code by which a failing invocation stops the others of its dispatch.
 *
 * <p>It writes the dispatch's number to {@link FailureBuffer#LAST_FAILED} at once, and the others
 * read that word now and then in their loops. Only the invocation that wrote it first reports its
 * failure, since the later ones may have failed on what that one left undone.
 */
final class StopSignal {
  /** The turns, of any loops, between two reads of the signal. A power of two. */
  private static final int POLL_TURNS = 256;

  /** The turns of one loop between two votes, which take three barriers. A power of two. */
  private static final int VOTE_TURNS = 32;

  private static final Builtin UNIFORM_LOAD =
      Builtin.of(
          "workgroupUniformLoad",
          "workgroupUniformLoad(&$0)",
          "",
          Trait.EFFECT,
          Trait.BARRIER,
          Trait.READS_MEMORY);

  private final Generated generated;
  private final Map<String, Function> functions = new LinkedHashMap<>();

  StopSignal(Generated generated) {
    this.generated = generated;
  }

  List<Function> functions() {
    return List.copyOf(functions.values());
  }

  /** Follows the statement that records a failure. */
  Stmt raise() {
    return call(
        "raiseStopSignal",
        () -> {
          Variable before = new Variable("before", Scalar.UINT, Variable.Kind.LET);
          return List.of(
              new Stmt.Declare(
                  before, Atomics.Update.EXCHANGE.apply(word(), dispatch()), Span.NONE),
              Rewrites.when(binary(Operator.EQUAL, before.read(), dispatch()), stop()));
        });
  }

  /** Makes each invocation leave a loop when it learns of a failure. */
  List<Stmt> leaveAlone(Stmt.Loop loop) {
    Stmt poll =
        call(
            "pollStopSignal",
            () -> {
              Variable turns = new Variable("turns", Scalar.UINT, Variable.Kind.PRIVATE);
              return every(POLL_TURNS, turns, List.of(poll()));
            });
    return List.of(
        LoopExits.startingWith(loop, List.of(poll, LoopExits.leaveIf(stopped(), loop.label()))));
  }

  /** Makes all invocations of a workgroup leave a loop in the same turn. */
  List<Stmt> leaveTogether(Stmt.Loop loop) {
    Variable turns = new Variable("turns", Scalar.UINT, Variable.Kind.VAR);
    Variable leave = new Variable("leave", Scalar.BOOL, Variable.Kind.LET);
    Expr vote = function("workgroupStopped", Scalar.BOOL, this::vote);
    List<Stmt> ask =
        List.of(
            new Stmt.Declare(leave, vote, Span.NONE),
            LoopExits.leaveIf(leave.read(), loop.label()));
    return List.of(
        new Stmt.Declare(turns, unsigned(0), Span.NONE),
        LoopExits.startingWith(loop, every(VOTE_TURNS, turns, ask)));
  }

  private List<Stmt> vote() {
    Variable any = new Variable("anyStopped", Scalar.UINT, Variable.Kind.WORKGROUP);
    Variable seen = new Variable("seen", Scalar.UINT, Variable.Kind.LET);
    Expr leave = binary(Operator.NOT_EQUAL, seen.read(), unsigned(0));
    return List.of(
        new Stmt.Assign(any.read(), unsigned(0), Span.NONE),
        Atomics.barrier(),
        poll(),
        Rewrites.when(stopped(), new Stmt.Assign(any.read(), unsigned(1), Span.NONE)),
        new Stmt.Declare(
            seen,
            new Expr.Apply(UNIFORM_LOAD, List.of(any.read()), Scalar.UINT, Span.NONE),
            Span.NONE),
        Rewrites.when(binary(Operator.AND, leave, Exprs.not(stopped())), stop()),
        new Stmt.Return(leave, Span.NONE));
  }

  private Stmt poll() {
    Expr raised = binary(Operator.EQUAL, Atomics.load(word()), dispatch());
    return Rewrites.when(binary(Operator.AND, raised, Exprs.not(stopped())), stop());
  }

  /** Counts a turn, and runs some statements in one of so many, if the pipeline has checks. */
  private List<Stmt> every(int period, Variable turns, List<Stmt> statements) {
    Expr due =
        binary(
            Operator.EQUAL, binary(Operator.AND, turns.read(), unsigned(period - 1)), unsigned(0));
    Expr checking = FailureReporting.enabled(generated, Proof.CHECK_BITS & ~Proof.LOOP_LIMIT_BIT);
    return List.of(
        new Stmt.Assign(turns.read(), binary(Operator.ADD, turns.read(), unsigned(1)), Span.NONE),
        Rewrites.when(binary(Operator.AND, checking, due), statements));
  }

  private static Expr stopped() {
    return Exprs.not(FailureReporting.notFailed(CheckMode.PRECISE));
  }

  private static Stmt stop() {
    return new Stmt.Assign(SITE.read(), unsigned(FailureReporting.STOPPED), Span.NONE);
  }

  private Expr word() {
    return FailureReporting.word(generated, unsigned(FailureBuffer.LAST_FAILED));
  }

  private Expr dispatch() {
    return requireNonNull(generated.dispatch()).read();
  }

  private Stmt call(String name, Supplier<List<Stmt>> body) {
    return new Stmt.Evaluate(function(name, Scalar.VOID, body), Span.NONE);
  }

  private Expr function(String name, Scalar result, Supplier<List<Stmt>> body) {
    Function function =
        functions.computeIfAbsent(
            name,
            unused ->
                new Function(
                    new Signature(name, List.of(), result, true, "", Span.NONE), body.get()));
    return new Expr.Call(function.signature(), List.of(), Span.NONE);
  }
}
