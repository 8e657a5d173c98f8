package dev.shadegrown.processor.lower.accumulate;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.processor.analyse.AnalysisTag;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.analyse.access.SharedSlots;
import dev.shadegrown.processor.analyse.proof.Proofs;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program whose updates of shared slots are marked, from which both variants start. */
public final class Accumulations {
  private static final String NOT_IN_DRAWS =
      "items share a slot that holds a double, or the minimum or maximum of a long, and only"
          + " compute entries can update those; accumulate floats or ints, or give each item its"
          + " own slot";
  private static final String NOT_PORTABLE =
      "items share the minimum or maximum of a long or a double, which only the Java runtime can"
          + " update; use floats or ints, or give each item its own slot";

  /** The program as the front end gave it. */
  public final Program source;

  /** Of the marked program. */
  public final Usage usage;

  /** Of the program as the front end gave it. */
  public final SharedSlots slots;

  private final UpdateMarking marking;

  /** Analyses the runner's program, refuses certain races, and runs the pass that marks it. */
  public Accumulations(PassRunner passes, Usage sourceUsage, Diagnostics diagnostics) {
    source = passes.program();
    slots = SharedSlots.of(source, sourceUsage, diagnostics);
    marking = new UpdateMarking(slots);
    passes.run("UpdateMarking", marking::mark);
    usage = slots.allOwn() ? sourceUsage : Usage.of(passes.program());
    for (Program.Entry entry : source.entries()) {
      Expr.Apply locked = Accumulation.firstLocked(usage.of(entry.signature()).builtins());
      if (locked != null && entry.decl().stage() != Stage.COMPUTE) {
        diagnostics.error(AnalysisTag.WIDE_ACCUMULATION, locked.span(), NOT_IN_DRAWS);
      }
    }
  }

  /** See {@link UpdateMarking#setFlags}. */
  public Program setFlags(Program program, ShaderInterface shader) {
    return marking.setFlags(program, shader);
  }

  /** Whether, in some entry, the dispatch's numbers decide whether items share slots. */
  public boolean dependsOnDispatch() {
    return Lists.any(
        source.entries(), entry -> !marking.ownership(entry.signature()).equals(Exprs.TRUE));
  }

  /** See {@link UpdateMarking#assumeOwn}. */
  public Program assumeOwn(Program program) {
    return marking.assumeOwn(program);
  }

  /** Adds to each entry's proof the test that tells the dispatches whose items share slots. */
  public Program addSharingProofs(Program program, ShaderInterface shader) {
    List<Proof> proofs = new ArrayList<>(program.checking().proofs());
    for (int i = 0; i < proofs.size(); i++) {
      Program.Entry entry = source.entries().get(i);
      Expr own = marking.ownership(entry.signature());
      if (!own.equals(Exprs.TRUE)) {
        Proof sharing =
            Proofs.unless(own, Proof.SHARED_SLOTS_BIT, SharedSlots.COUNTS, source, entry, shader);
        proofs.set(i, proofs.get(i).and(sharing));
      }
    }
    return program.withChecking(new Checking(program.checking().sites(), proofs));
  }

  public boolean isSerial(Program.Entry entry) {
    return slots.isSerial(entry);
  }

  /** Whether the shader's interface needs the scratch buffer, which the source does not show. */
  public boolean needsScratch() {
    return Accumulation.firstLocked(usage.all().builtins()) != null;
  }

  /** Why code that any host runs cannot give the shader's answer; null if it can. */
  public @Nullable String notPortable() {
    return firstWideExtreme() == null ? null : NOT_PORTABLE;
  }

  /** Whether the export can take the shader; if not, warns. */
  public boolean exports(Diagnostics diagnostics) {
    Expr.Apply extreme = firstWideExtreme();
    if (extreme != null) {
      diagnostics.warning(
          AnalysisTag.WIDE_ACCUMULATION,
          extreme.span(),
          "the export leaves this shader out: " + NOT_PORTABLE);
    }
    return extreme == null;
  }

  /** Each of its slots needs a lock in the scratch buffer, which only the runtime can size. */
  private Expr.@Nullable Apply firstWideExtreme() {
    return Accumulation.firstLocked(
        Lists.filter(
            usage.all().builtins(),
            call -> {
              Accumulation accumulation = Accumulation.of(call);
              return accumulation != null && accumulation.combiner().orders();
            }));
  }
}
