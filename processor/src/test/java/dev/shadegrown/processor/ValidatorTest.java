package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.pass.Invariant;
import dev.shadegrown.processor.ir.pass.IrPrinter;
import dev.shadegrown.processor.ir.pass.Validator;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each rule is shown a program that breaks it. */
class ValidatorTest {
  private static final Expr ONE = Exprs.of(1);
  private static final Type INT2 = new Type.Vector(Scalar.INT, 2);

  private static final Program EMPTY = Translated.of(Project.shader("i")).program();

  private final Variable x = new Variable("x", Scalar.INT, Variable.Kind.VAR);
  private final Stmt declareX = new Stmt.Declare(x, ONE, Span.NONE);

  private static Signature signature(
      String name, Type result, boolean effects, Variable... parameters) {
    return new Signature(name, List.of(parameters), result, effects, "", Span.NONE);
  }

  private static Function main(Stmt... body) {
    return new Function(signature("main", Scalar.VOID, true), List.of(body));
  }

  private static Stmt let(Expr value) {
    return new Stmt.Declare(new Variable("v", value.type(), Variable.Kind.LET), value, Span.NONE);
  }

  private static Stmt loop(Label label, List<Stmt> body, List<Stmt> update) {
    return new Stmt.Loop(label, List.of(), Exprs.TRUE, body, update, Exprs.TRUE, Span.NONE);
  }

  private static void validate(Set<Invariant> invariants, Function... functions) {
    Validator.validate("list/Pass", EMPTY.withFunctions(List.of(functions)), invariants);
  }

  private static void refuses(String problem, Set<Invariant> invariants, Function... functions) {
    assertThat(assertThrows(IllegalStateException.class, () -> validate(invariants, functions)))
        .hasMessageThat()
        .startsWith("the pass list/Pass left invalid IR in main: " + problem);
  }

  private static void refuses(String problem, Stmt... body) {
    refuses(problem, Set.of(), main(body));
  }

  /** Valid until a pass promises the invariant. */
  private static void breaks(Invariant invariant, String problem, Function... functions) {
    validate(Set.of(), functions);
    refuses(problem, Set.of(invariant), functions);
  }

  @Test
  void refusesIllTypedExpressions() {
    Expr pair = new Expr.Construct(INT2, List.of(ONE, ONE));
    Expr matrix = Exprs.zero(new Type.Matrix(3, 2));
    for (Expr wrong :
        List.of(
            new Expr.Literal(Scalar.FLOAT, 1),
            new Expr.Index(pair, Exprs.of(1f), Span.NONE),
            new Expr.Index(ONE, ONE, Span.NONE),
            new Expr.Swizzle(pair, "z"),
            new Expr.Length(pair),
            new Expr.Unary('!', ONE),
            new Expr.Unary('-', Exprs.unsigned(1)),
            Exprs.binary(Operator.LESS, ONE, Exprs.unsigned(1)),
            Exprs.binary(Operator.AND, Exprs.of(1f), Exprs.of(1f)),
            Exprs.binary(Operator.SHIFT_LEFT, pair, ONE),
            Exprs.binary(Operator.LOGICAL_OR, ONE, ONE),
            Exprs.binary(Operator.MULTIPLY, matrix, matrix),
            new Expr.Select(Exprs.TRUE, ONE, Exprs.of(1f)),
            new Expr.Convert(INT2, ONE),
            new Expr.Construct(INT2, List.of(pair, ONE)),
            new Expr.Construct(new Type.Array(Scalar.INT, 2), List.of(ONE)),
            Builtins.any(pair))) {
      refuses(IrPrinter.print(wrong) + " is ill-typed", let(wrong));
    }
  }

  @Test
  void refusesIllTypedStatements() {
    refuses(
        "1.0 is float where int is needed",
        declareX,
        new Stmt.Assign(x.read(), Exprs.of(1f), Span.NONE));
    refuses("1 is int where bool is needed", Rewrites.when(ONE));
    refuses("1 is int where void is needed", new Stmt.Return(ONE, Span.NONE));
    refuses("1 is assigned, but cannot be written", new Stmt.Assign(ONE, ONE, Span.NONE));
    refuses(
        "a switch lacks its one default",
        new Stmt.Switch(new Label("s"), ONE, List.of(), Span.NONE));
  }

  @Test
  void refusesWhatIsOutOfScope() {
    Label label = new Label("rows");
    refuses("x is not in scope", Rewrites.when(Exprs.TRUE, declareX), let(x.read()));
    refuses("x is not in scope", loop(label, List.of(declareX), List.of(let(x.read()))));
    refuses("it declares x twice", declareX, declareX);
    refuses("a jump names rows", new Stmt.Break(label, Span.NONE));
    refuses("a jump names rows", loop(label, List.of(), List.of(new Stmt.Break(label, Span.NONE))));
    refuses(
        "a jump names rows", new Stmt.Block(label, List.of(new Stmt.Continue(label, Span.NONE))));
    refuses(
        "C is a constant with no value",
        let(new Variable("C", Scalar.INT, Variable.Kind.CONSTANT).read()));
  }

  @Test
  void refusesBadCalls() {
    Signature bump =
        signature("bump", Scalar.INT, true, new Variable("p", Scalar.INT, Variable.Kind.POINTER));
    Function callee = new Function(bump, List.of(new Stmt.Return(ONE, Span.NONE)));
    Expr call = new Expr.Call(bump, List.of(x.read()), Span.NONE);
    refuses(
        "bump(x) calls a function that is not defined before",
        Set.of(),
        main(declareX, let(call)),
        callee);
    refuses(
        "bump(1) is ill-typed",
        Set.of(),
        callee,
        main(let(new Expr.Call(bump, List.of(ONE), Span.NONE))));
    breaks(
        Invariant.PURE_EXPRESSIONS,
        "bump(x) has effects",
        callee,
        main(declareX, let(new Expr.Unary('-', call))));
  }

  @Test
  void holdsPassesToWhatEarlierOnesPromised() {
    Site site = new Site("java.lang.Error", "", List.of(), Span.NONE);
    Label outer = new Label("outer");
    Stmt inner = loop(new Label("inner"), List.of(new Stmt.Break(outer, Span.NONE)), List.of());
    breaks(
        Invariant.CHECKS_INSERTED,
        "a report is left",
        main(new Stmt.Report(site, Exprs.TRUE, List.of())));
    breaks(
        Invariant.ONE_VARIANT,
        "@NATIVE_F64() is read",
        main(let(VariantFlags.read(VariantFlag.NATIVE_F64))));
    breaks(
        Invariant.BUFFERS_LOWERED,
        "n is read",
        main(let(new Variable("n", Scalar.INT, Variable.Kind.PARAM).read())));
    breaks(
        Invariant.INPUTS_DECLARED,
        "global_invocation_id is not in scope",
        main(let(SystemInputs.of(SystemValue.GLOBAL_ID).read())));
    breaks(Invariant.STRUCTURED_JUMPS, "a block is left", main(new Stmt.Block(outer, List.of())));
    breaks(
        Invariant.STRUCTURED_JUMPS, "a jump passes", main(loop(outer, List.of(inner), List.of())));
  }
}
