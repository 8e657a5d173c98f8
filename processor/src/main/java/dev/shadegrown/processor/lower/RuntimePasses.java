package dev.shadegrown.processor.lower;

import static dev.shadegrown.processor.ir.pass.Invariant.CHECKS_INSERTED;

import dev.shadegrown.internal.EntrySchedule;
import dev.shadegrown.internal.Slicing;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.lower.accumulate.Accumulations;
import dev.shadegrown.processor.lower.accumulate.AtomicAccumulation;
import dev.shadegrown.processor.lower.accumulate.AtomicUpdates;
import dev.shadegrown.processor.lower.accumulate.PartialResults;
import dev.shadegrown.processor.lower.check.CheckInsertion;
import dev.shadegrown.processor.lower.check.LoopExits;
import dev.shadegrown.processor.lower.check.LoopLimit;
import dev.shadegrown.processor.lower.dispatch.IndexMapping;
import dev.shadegrown.processor.lower.dispatch.SliceAnalysis;
import dev.shadegrown.processor.lower.memory.RowFlattening;
import dev.shadegrown.processor.lower.memory.SliceOffsets;
import dev.shadegrown.processor.lower.memory.VectorisedArrays;
import dev.shadegrown.processor.lower.numbers.FloatExtrema;
import dev.shadegrown.processor.lower.numbers.WideArithmetic;
import dev.shadegrown.processor.lower.optimise.ConditionSpeculation;
import dev.shadegrown.processor.lower.optimise.InnerLoops;
import dev.shadegrown.processor.lower.optimise.LoopBoundHoisting;
import dev.shadegrown.processor.lower.optimise.PartialUnrolling;
import dev.shadegrown.processor.lower.optimise.Specialisation;
import dev.shadegrown.processor.lower.optimise.Unrolling;
import dev.shadegrown.processor.lower.schedule.Schedules;
import dev.shadegrown.processor.lower.wgsl.WgslLowering;
import dev.shadegrown.processor.lower.wgsl.WgslModule;
import dev.shadegrown.processor.lower.workaround.LoopTestLoads;
import dev.shadegrown.processor.lower.workaround.WideBallots;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The passes that make the runtime's own code, which has checks and is shaped for speed. */
public final class RuntimePasses {
  /**
   * The lowered shader.
   *
   * @param ownSlots the module for dispatches without {@link VariantFlag#SHARED_SLOTS}, if it
   *     differs
   * @param slicings by entry, what it does with each binding, if it can run in slices
   */
  public record Result(
      ShaderInterface shader,
      WgslModule module,
      @Nullable WgslModule ownSlots,
      List<List<Slicing>> slicings,
      List<EntrySchedule> schedules,
      List<String> scheduleReport) {}

  private RuntimePasses() {}

  /** Returns null after an error. */
  public static @Nullable Result run(
      PassRunner front, Accumulations shared, Diagnostics diagnostics) {
    Program source = shared.source;
    PassRunner passes = front.branch("runtime");
    Program marked = passes.program();
    // Before the interface, which has a parameter for entries with partial results.
    passes.run("AtomicUpdates", p -> AtomicUpdates.lower(p, shared.usage));
    Program updated = passes.program();
    Usage usage = updated.equals(marked) ? shared.usage : Usage.of(updated);
    // Before the mapping, since the code's size once unrolled decides how many items an invocation
    // takes.
    passes.run("Unrolling", Unrolling::lower);
    IndexMapping mapping = new IndexMapping(passes.program());
    ShaderInterface shader =
        InterfaceBuilder.build(updated, usage, Variant.RUNTIME, mapping::of, diagnostics);
    if (shader == null || diagnostics.errorCount() > 0) {
      return null;
    }
    // Before the checks: a loop with a fixed bound needs fewer.
    passes.run("LoopBoundHoisting", p -> LoopBoundHoisting.lower(p, shader));
    // Before the checks, which would give the right side of && an effect.
    passes.run("ConditionSpeculation", p -> ConditionSpeculation.lower(p, shader));
    // Proofs follow the source, where a loop is one step and not one for each iteration.
    passes.run("CheckInsertion", p -> CheckInsertion.lower(p, source, shader), CHECKS_INSERTED);
    // After the checks, which may move an entry's body into a function.
    passes.run("OwnershipFlags", p -> shared.addSharingProofs(shared.setFlags(p, shader), shader));
    // After the checks, which need the rows; before the passes that take an index as one number.
    passes.run("RowFlattening", p -> RowFlattening.lower(p, shader));
    // Atomics are a matter of a buffer's type, so plain loads and stores need a module of their
    // own.
    PassRunner own =
        shared.dependsOnDispatch() ? passes.branch("own").run("OwnSlots", shared::assumeOwn) : null;
    // A schedule uses no atomics, so it belongs with the code for items that share no slot.
    Schedules schedules = new Schedules(source, shared.slots, shader);
    Lowered plain = own == null ? null : finish(own, shared, shader, schedules, true, diagnostics);
    Lowered general = finish(passes, shared, shader, schedules, own == null, diagnostics);
    return new Result(
        shader,
        general.module(),
        plain == null ? null : plain.module(),
        Lists.map(source.entries(), entry -> SliceAnalysis.of(source, entry, shader)),
        general.schedules(),
        schedules.report());
  }

  record Lowered(WgslModule module, List<EntrySchedule> schedules) {}

  /** The passes from the checks on. */
  static Lowered finish(
      PassRunner passes,
      Accumulations shared,
      ShaderInterface shader,
      Schedules schedules,
      boolean scheduled,
      Diagnostics diagnostics) {
    Program source = shared.source;
    PartialResults partials = new PartialResults(shader);
    // Before loops are written out, so that the copies of a step share its register.
    passes.run("PartialResults.defer", partials::defer);
    // After the checks, which turn each array's length into a parameter.
    passes.runOnBodies("LoopTestLoads", new LoopTestLoads(shader)::lower);
    InnerLoops inner = new InnerLoops(shader);
    // Before loops are written out in part, which hides their lengths.
    passes.run("InnerLoops", inner::lower);
    // After the checks, which are fewest for a loop in the form that it was written in.
    passes.run("PartialUnrolling", p -> PartialUnrolling.lower(p, shader));

    // After all unrolling, so that one test serves several iterations.
    passes.run("LoopExits", p -> LoopExits.lower(p, shader));
    // After the exits, which would take these barriers for a sign that invocations cooperate.
    passes.run("PartialResults.finishEntries", partials::finishEntries);
    // After the tables, which send what they cannot hold to storage.
    AtomicAccumulation atomics = new AtomicAccumulation(shader);
    passes.run("AtomicAccumulation", atomics::lower);
    // After the passes that add loops to an entry's end.
    passes.run("LoopLimit", p -> LoopLimit.lower(p, shader));
    if (scheduled) {
      // After the plain code is finished, whose passes would take these barriers for its own.
      passes.run("Schedules", schedules::lower);
      // Schedules start from the source, which still has its rows.
      passes.run("RowFlattening", p -> RowFlattening.lower(p, shader));
    }
    Specialisation constants =
        new Specialisation(source, shader, it -> !schedules.of(it).isEmpty(), inner);
    // After the last pass that reads a length or another of the user's parameters.
    passes.run("Specialisation", constants::lower);
    // After the passes that know a minimum or a maximum by its built-in.
    passes.run("FloatExtrema", p -> FloatExtrema.lower(p, true));
    // After every pass that adds an access to storage.
    passes.run("SliceOffsets", p -> SliceOffsets.lower(p, shader));
    // Last, so that the passes before it see typed operations. Its own loops always end.
    passes.run("WideArithmetic", p -> WideArithmetic.variants(p, shader));
    // After every pass that may add a ballot.
    passes.run("WideBallots", WideBallots::lower);
    VectorisedArrays vectorised = VectorisedArrays.of(source, shader);
    if (Lists.any(source.entries(), partials::isPersistent)) {
      vectorised = vectorised.withoutHolding();
    }
    return new Lowered(
        WgslLowering.lower(passes, shader, vectorised, diagnostics),
        Lists.map(
            source.entries(),
            entry ->
                new EntrySchedule(
                    shared.isSerial(entry),
                    partials.isPersistent(entry),
                    atomics.locks(),
                    schedules.of(entry),
                    constants.offsets(entry),
                    constants.gains(entry))));
  }
}
