package dev.shadegrown.processor.lower.accumulate;

import dev.shadegrown.processor.analyse.access.SharedSlots;
import dev.shadegrown.processor.analyse.access.SharedSlots.Sharing;
import dev.shadegrown.processor.analyse.access.Update;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns each update of a slot that items may share into an {@link Accumulation}. Where that depends
 * on the dispatch, or on the entry that calls a helper, a flag picks between the two forms.
 */
final class UpdateMarking {
  private final SharedSlots slots;

  /** Each flag, by what each entry sets it to. */
  private final Map<Map<Signature, Expr>, Variable> flags = new LinkedHashMap<>();

  UpdateMarking(SharedSlots slots) {
    this.slots = slots;
  }

  /** Takes the program that was analysed. */
  Program mark(Program program) {
    return slots.allOwn() ? program : program.mapBodies(function -> block(function.body()));
  }

  private List<Stmt> block(List<Stmt> statements) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt statement : statements) {
      Update update = slots.update(statement);
      result.add(
          update == null
              ? Stmts.mapBlocks(statement, this::block)
              : mark(statement, update, result));
    }
    return result;
  }

  private Stmt mark(Stmt statement, Update update, List<Stmt> earlier) {
    Map<Signature, Expr> own = new LinkedHashMap<>();
    // An extreme that does not fit a narrow slot wraps, so each must meet the slot by itself.
    boolean deferrable = !(Exprs.narrow(update.place().type()) && update.combiner().orders());
    for (Map.Entry<Signature, Sharing> entry : slots.sharing(update).entrySet()) {
      own.put(entry.getKey(), entry.getValue().own());
      deferrable &= entry.getValue().deferrable();
    }
    if (Lists.all(own.values(), Exprs.TRUE::equals)) {
      return statement;
    }
    Stmt shared = accumulate(update, deferrable);
    if (!Lists.all(own.values(), Exprs.FALSE::equals)) {
      Variable flag =
          flags.computeIfAbsent(
              own, unused -> new Variable("ownSlots", Scalar.BOOL, Variable.Kind.PRIVATE));
      return new Stmt.If(flag.read(), List.of(statement), List.of(shared), update.span());
    }
    if (update.reader() != null) {
      // The index is still checked where Java checks it.
      earlier.set(
          earlier.indexOf(update.reader()), new Stmt.Evaluate(update.place(), update.span()));
    }
    return shared;
  }

  private static Stmt accumulate(Update update, boolean deferrable) {
    if (!update.skipsNaN()) {
      return new Accumulation(update.combiner(), update.place(), update.operand(), deferrable)
          .statement(update.span());
    }
    return new Stmt.Block(
        new Label("update"),
        Code.of(
            code -> {
              Expr value = code.let("candidate", update.operand());
              code.add(new Stmt.Evaluate(update.place(), update.span()));
              Stmt step =
                  new Accumulation(update.combiner(), update.place(), value, deferrable)
                      .statement(update.span());
              code.add(Rewrites.when(Monoid.isNumber(value), step));
            }));
  }

  /** The test under which all that depends on the dispatch is an entry's items' own. */
  Expr ownership(Signature entry) {
    Expr all = Exprs.TRUE;
    for (Map<Signature, Expr> tests : flags.keySet()) {
      Expr test = tests.getOrDefault(entry, Exprs.TRUE);
      if (!(test instanceof Expr.Literal)) {
        all = all.equals(Exprs.TRUE) ? test : Exprs.binary(Operator.LOGICAL_AND, all, test);
      }
    }
    return all;
  }

  /** The program for the dispatches that pass each entry's {@link #ownership} test. */
  Program assumeOwn(Program program) {
    Set<Expr> settled = new HashSet<>();
    flags.forEach(
        (tests, flag) -> {
          if (!tests.containsValue(Exprs.FALSE)) {
            settled.add(flag.read());
          }
        });
    return program.mapBodies(
        function ->
            Stmts.flatMap(
                function.body(),
                statement -> {
                  if (statement instanceof Stmt.If branch && settled.contains(branch.condition())) {
                    return branch.then();
                  }
                  return statement instanceof Stmt.Assign assign && settled.contains(assign.place())
                      ? List.of()
                      : List.of(statement);
                }));
  }

  /** Makes each entry start by setting the flags. Takes a program whose checks are in place. */
  Program setFlags(Program program, ShaderInterface shader) {
    if (flags.isEmpty()) {
      return program;
    }
    Variable count = shader.generated().count();
    Map<Variable, Expr> counts = new HashMap<>();
    for (int axis = 0; count != null && axis < SharedSlots.COUNTS.size(); axis++) {
      counts.put(SharedSlots.COUNTS.get(axis), Exprs.component(count.read(), axis));
    }
    Rewriter numbers = new Rewriter(counts).simplifying(expr -> exactLength(expr, shader));
    return program.mapBodies(
        function ->
            Code.of(
                code -> {
                  flags.forEach(
                      (tests, flag) -> {
                        Expr test = tests.get(function.signature());
                        if (test != null) {
                          code.assign(flag.read(), numbers.expression(test));
                        }
                      });
                  code.addAll(function.body());
                }));
  }

  /** A length as the host gave it, where a parameter holds that; any other expression as it is. */
  static Expr exactLength(Expr expr, ShaderInterface shader) {
    Variable length =
        expr instanceof Expr.Length measured
            ? shader.generated().lengths().get(Exprs.root(measured.array()))
            : null;
    return length == null ? expr : length.read();
  }
}
