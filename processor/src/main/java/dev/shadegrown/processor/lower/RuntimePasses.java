package dev.shadegrown.processor.lower;

import static dev.shadegrown.processor.ir.pass.Invariant.CHECKS_INSERTED;

import dev.shadegrown.internal.Slicing;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.lower.check.CheckInsertion;
import dev.shadegrown.processor.lower.check.LoopExits;
import dev.shadegrown.processor.lower.dispatch.IndexMapping;
import dev.shadegrown.processor.lower.dispatch.SliceAnalysis;
import dev.shadegrown.processor.lower.memory.VectorisedArrays;
import dev.shadegrown.processor.lower.numbers.FloatExtrema;
import dev.shadegrown.processor.lower.numbers.WideArithmetic;
import dev.shadegrown.processor.lower.optimise.ConditionSpeculation;
import dev.shadegrown.processor.lower.optimise.LoopBoundHoisting;
import dev.shadegrown.processor.lower.optimise.PartialUnrolling;
import dev.shadegrown.processor.lower.optimise.Unrolling;
import dev.shadegrown.processor.lower.wgsl.WgslLowering;
import dev.shadegrown.processor.lower.wgsl.WgslModule;
import dev.shadegrown.processor.lower.workaround.LoopTestLoads;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The passes that make the runtime's own code, which has checks and is shaped for speed. */
public final class RuntimePasses {
  /**
   * The lowered shader.
   *
   * @param slicings by entry, what it does with each binding, if it can run in slices
   */
  public record Result(ShaderInterface shader, WgslModule module, List<List<Slicing>> slicings) {}

  private RuntimePasses() {}

  /** Returns null after an error. */
  public static @Nullable Result run(PassRunner front, Usage usage, Diagnostics diagnostics) {
    Program source = front.program();
    PassRunner passes = front.branch("runtime");
    // First, since the code's size once unrolled decides how many items an invocation takes.
    passes.run("Unrolling", Unrolling::lower);
    IndexMapping mapping = new IndexMapping(passes.program());
    ShaderInterface shader =
        InterfaceBuilder.build(source, usage, Variant.RUNTIME, mapping::of, diagnostics);
    if (shader == null || diagnostics.errorCount() > 0) {
      return null;
    }
    // Before the checks: a loop with a fixed bound needs fewer.
    passes.run("LoopBoundHoisting", p -> LoopBoundHoisting.lower(p, shader));
    // Before the checks, which would give the right side of && an effect.
    passes.run("ConditionSpeculation", p -> ConditionSpeculation.lower(p, shader));
    // Proofs follow the source, where a loop is one step and not one for each iteration.
    passes.run("CheckInsertion", p -> CheckInsertion.lower(p, source, shader), CHECKS_INSERTED);
    // After the checks, which turn each array's length into a parameter.
    passes.runOnBodies("LoopTestLoads", new LoopTestLoads(shader)::lower);
    // After the checks, which are fewest for a loop in the form that it was written in.
    passes.run("PartialUnrolling", p -> PartialUnrolling.lower(p, shader));

    // After all unrolling, so that one test serves several iterations.
    passes.run("LoopExits", p -> LoopExits.lower(p, shader));
    // After the passes that know a minimum or a maximum by its built-in.
    passes.run("FloatExtrema", p -> FloatExtrema.lower(p, true));
    // Last, so that the passes before it see typed operations. Its own loops always end.
    passes.run("WideArithmetic", WideArithmetic::variants);
    return new Result(
        shader,
        WgslLowering.lower(passes, shader, VectorisedArrays.of(source, shader), diagnostics),
        Lists.map(source.entries(), entry -> SliceAnalysis.of(source, entry, shader)));
  }
}
