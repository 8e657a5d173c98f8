package dev.shadegrown.processor.lower.check;

import dev.shadegrown.internal.FailureBuffer;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.processor.analyse.proof.Proofs;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.ir.rewrite.DeadFunctions;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Generated;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Finds out whether the driver cut a loop short. Old versions of lavapipe give an invocation 65,535
 * turns for all its loops together, and after those leave every loop at the end of its first turn.
 * So a last loop of two turns shows whether any were left.
 */
public final class LoopLimit {
  private static final String MESSAGE =
      "this version of Mesa's lavapipe driver ends a shader's loops after 65,535 turns in all, and"
          + " this work needs more; install Mesa 26 or later, or run it on a GPU";

  private LoopLimit() {}

  /** Makes each checked entry that has a loop end with the test, on the drivers that need it. */
  public static Program lower(Program program, ShaderInterface shader) {
    Generated generated = shader.generated();
    if (generated.faults() == null || !Lists.any(program.functions(), LoopExits::hasLoop)) {
      return program;
    }
    List<Site> sites = new ArrayList<>(program.checking().sites());
    List<Proof> proofs = new ArrayList<>(program.checking().proofs());
    Map<Signature, Function> functions = program.index();
    List<Function> tests = new ArrayList<>();
    boolean draws = generated.draw() != null;
    for (int i = 0; i < proofs.size(); i++) {
      Program.Entry entry = program.entries().get(i);
      Signature signature = entry.signature();
      if ((draws || Proofs.checked(entry))
          && Lists.any(
              DeadFunctions.remove(program, List.of(signature)).functions(), LoopExits::hasLoop)) {
        String exception = UnsupportedOperationException.class.getName();
        sites.add(new Site(exception, MESSAGE, List.of(), signature.span()));
        proofs.set(i, proofs.get(i).and(Proof.always(Proof.LOOP_LIMIT_BIT)));
        Function test =
            Code.procedure(
                "checkLoopLimit", List.of(), (code, none) -> test(code, sites.size(), generated));
        tests.add(test);
        Expr enabled = FailureReporting.enabled(generated, Proof.LOOP_LIMIT_BIT);
        List<Stmt> last =
            Code.of(code -> code.when(enabled, then -> then.call(test.signature(), List.of())));
        if (draws) {
          // A helper may end the invocation too, by a discard.
          for (Function reached : DeadFunctions.remove(program, List.of(signature)).functions()) {
            functions.put(reached.signature(), reached.withBody(beforeFlushes(reached, last)));
          }
        } else {
          functions.computeIfPresent(
              signature, (key, function) -> function.withBody(Stmts.onExit(function.body(), last)));
        }
      }
    }
    return program
        .withFunctions(Rewrites.concat(tests, List.copyOf(functions.values())))
        .withChecking(new Checking(sites, proofs));
  }

  private static List<Stmt> beforeFlushes(Function function, List<Stmt> test) {
    return Stmts.flatMap(
        function.body(),
        statement ->
            Rewrites.concat(
                FailureReporting.flushes(statement) ? test : List.of(), List.of(statement)));
  }

  private static void test(Code code, int site, Generated generated) {
    Expr dispatch = FailureReporting.dispatch(generated);
    Expr one = Exprs.unsigned(1);
    Expr two = Exprs.unsigned(2);
    Expr turns = code.variable("turns", Exprs.unsigned(0));
    // Two or three: a constant would let the driver unroll the loop.
    Expr wanted = Exprs.binary(Operator.ADD, two, Exprs.binary(Operator.AND, dispatch, one));
    code.loop(
        Exprs.binary(Operator.LESS, turns, wanted),
        turn -> turn.assign(turns, Exprs.binary(Operator.ADD, turns, one)));
    code.returnIf(Exprs.binary(Operator.GREATER_EQUAL, turns, two));
    if (generated.draw() != null) {
      // The draws of a pass overlap, so none may write over a failure that is in the buffer.
      code.assign(FailureReporting.SITE.read(), Exprs.unsigned(site));
      return;
    }
    Expr first = FailureReporting.word(generated, Exprs.unsigned(FailureBuffer.SITE));
    Expr whose = FailureReporting.word(generated, Exprs.unsigned(FailureBuffer.DISPATCH));
    // Another failure of this dispatch may be due to a loop that was cut, so this one replaces it.
    code.when(
        Exprs.binary(
            Operator.OR,
            Exprs.binary(Operator.EQUAL, Atomics.load(first), Exprs.unsigned(0)),
            Exprs.binary(Operator.EQUAL, Atomics.load(whose), dispatch)),
        then -> {
          then.add(Atomics.store(first, Exprs.unsigned(site)));
          then.add(Atomics.store(whose, dispatch));
        });
    code.add(
        Atomics.store(
            FailureReporting.word(generated, Exprs.unsigned(FailureBuffer.LAST_FAILED)), dispatch));
  }
}
