package dev.shadegrown.processor.lower.accumulate;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Operator.ADD;
import static dev.shadegrown.processor.ir.Operator.MULTIPLY;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.ScratchBuffer;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces each {@link Accumulation} by a call of a function that does it with atomics. */
public final class AtomicAccumulation {
  private final ShaderInterface shader;
  private final Map<Accumulator, Function> functions = new LinkedHashMap<>();

  /** The members whose slots have locks in the scratch buffer, where they take turns. */
  private final List<Accumulator> locked = new ArrayList<>();

  public AtomicAccumulation(ShaderInterface shader) {
    this.shader = shader;
  }

  /** See {@link EntrySchedule#locks}; known once a program is lowered. */
  public int locks() {
    return locked.size();
  }

  public Program lower(Program program) {
    if (!Lists.any(program.functions(), AtomicAccumulation::accumulates)) {
      return program;
    }
    // The locks' positions depend on how many members have them.
    program.mapBodies(
        function ->
            Accumulator.rewrite(function.body(), all -> true, (code, step) -> noteLock(step)));
    Program called =
        program.mapBodies(
            function ->
                Accumulator.rewrite(
                    function.body(),
                    all -> true,
                    (code, step) ->
                        code.call(
                            functions.computeIfAbsent(step.accumulator(), this::define).signature(),
                            step.arguments())));
    return called.withFunctions(
        Rewrites.concat(List.copyOf(functions.values()), called.functions()));
  }

  static boolean accumulates(Function function) {
    return Stmts.any(function.body(), statement -> Accumulation.of(statement) != null);
  }

  private void noteLock(Accumulator.Step step) {
    Accumulator member = step.accumulator().everySlot();
    if (member.monoid().needsLock()
        && member.monoid().combiner().orders()
        && !locked.contains(member)) {
      locked.add(member);
    }
  }

  private Function define(Accumulator accumulator) {
    Monoid monoid = accumulator.monoid();
    return Code.procedure(
        accumulator.name(),
        accumulator.parameters(shader),
        (code, parameters) -> {
          Expr place = accumulator.place(parameters);
          Expr amount = parameters.get(parameters.size() - 1);
          // The user's own atomic is its word already.
          List<Expr> words =
              new ArrayList<>(place.type() instanceof Type.Atomic ? List.of(place) : List.of());
          while (words.size() < monoid.wordCount()) {
            words.add(
                place instanceof Expr.Swizzle part
                    ? Atomics.slotWord(part.base(), "xyzw".indexOf(part.components()))
                    : Atomics.slotWord(place, words.size()));
          }
          if (Exprs.narrow(place.type())) {
            WordAtomics.combineNarrow(code, monoid, place, amount);
          } else if (!monoid.needsLock()) {
            WordAtomics.combine(code, monoid, words, amount);
          } else {
            Variable scratch = requireNonNull(shader.generated().scratch());
            Expr key = accumulator.key(parameters, shader);
            new CombiningLock(code, monoid, scratch, words, key, lockPosition(accumulator, place))
                .combine(code, amount);
          }
        });
  }

  private @Nullable Expr lockPosition(Accumulator accumulator, Expr place) {
    Accumulator member = accumulator.everySlot();
    if (!locked.contains(member)) {
      return null;
    }
    Expr key = member.key(Accumulator.indicesOf(place), shader);
    Expr first = Exprs.of(ScratchBuffer.LOCKS + locked.indexOf(member));
    return binary(ADD, binary(MULTIPLY, key, Exprs.of(locked.size())), first);
  }
}
