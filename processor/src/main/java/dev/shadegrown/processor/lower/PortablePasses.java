package dev.shadegrown.processor.lower;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.pass.Invariant;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.accumulate.Accumulations;
import dev.shadegrown.processor.lower.accumulate.AtomicAccumulation;
import dev.shadegrown.processor.lower.check.CheckInsertion;
import dev.shadegrown.processor.lower.glsl.GlslEntry;
import dev.shadegrown.processor.lower.glsl.GlslLowering;
import dev.shadegrown.processor.lower.glsl.GlslOptions;
import dev.shadegrown.processor.lower.memory.RowFlattening;
import dev.shadegrown.processor.lower.memory.VectorisedArrays;
import dev.shadegrown.processor.lower.numbers.FloatExtrema;
import dev.shadegrown.processor.lower.numbers.WideArithmetic;
import dev.shadegrown.processor.lower.variant.FlagFolding;
import dev.shadegrown.processor.lower.wgsl.WgslLowering;
import dev.shadegrown.processor.lower.wgsl.WgslModule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The passes that make the code which any host may use: {@code Name.wgsl} and the GLSL. */
public final class PortablePasses {
  private final PassRunner passes;
  private final ShaderInterface shader;
  private final @Nullable String refusal;

  /** Runs the passes that both targets share. */
  public PortablePasses(PassRunner source, Accumulations shared, ShaderInterface shader) {
    this.shader = shader;
    refusal = shared.notPortable();
    passes = source.branch("portable");
    // First, so that no pass spends time on the code of other devices.
    passes.run("FlagFolding", FlagFolding::portable, Invariant.ONE_VARIANT);
    // It adds no check here, but guards @Index entries, mends remainders and drops reports.
    passes.run(
        "CheckInsertion", p -> CheckInsertion.lower(p, p, shader), Invariant.CHECKS_INSERTED);
    // After the checks, which may move an entry's body into a function.
    passes.run("OwnershipFlags", p -> shared.setFlags(p, shader));
    // After the checks, which need the rows; before the passes that take an index as one number.
    passes.run("RowFlattening", p -> RowFlattening.lower(p, shader));
    // After the checks, which see an accumulation as one write.
    passes.run("AtomicAccumulation", new AtomicAccumulation(shader)::lower);
    // After the passes that know a minimum or a maximum by its built-in.
    passes.run("FloatExtrema", p -> FloatExtrema.lower(p, false));
    // Last, so that the passes before it see typed operations. The code that it adds tests flags
    // too.
    passes.run("WideArithmetic", p -> FlagFolding.portable(WideArithmetic.portable(p)));
  }

  /** The module is not valid if this adds an error. */
  public WgslModule wgsl(Diagnostics diagnostics) {
    return WgslLowering.lower(passes.branch("wgsl"), shader, VectorisedArrays.none(), diagnostics);
  }

  public List<GlslEntry> glsl(GlslOptions options, Diagnostics diagnostics) {
    if (refusal != null) {
      return Lists.map(shader.decl().entries(), entry -> new GlslEntry(entry, null, null, refusal));
    }
    return GlslLowering.lower(passes.branch("glsl"), shader, options, diagnostics);
  }
}
