package dev.shadegrown.processor.lower;

import static dev.shadegrown.processor.ir.pass.Invariant.CHECKS_INSERTED;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.ir.rewrite.DeadFunctions;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.accumulate.Accumulations;
import dev.shadegrown.processor.lower.check.CheckInsertion;
import dev.shadegrown.processor.lower.check.LoopExits;
import dev.shadegrown.processor.lower.memory.RowFlattening;
import dev.shadegrown.processor.lower.optimise.Unrolling;
import dev.shadegrown.processor.lower.schedule.Schedules;
import dev.shadegrown.processor.lower.wgsl.WgslModule;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shader's vertex and fragment entries with run-time checks. They are a module of their own, so
 * that a draw without checks runs code that has no trace of them.
 *
 * @param checking that of the whole shader, with these entries' sites and proofs
 * @param constant the name of the constant whose bits turn the checks on
 */
public record CheckedDraws(WgslModule module, Checking checking, String constant) {
  /** Lowers the entries that draw; null if none of them can fail, print or loop. */
  public static @Nullable CheckedDraws of(
      PassRunner front, Accumulations shared, RuntimePasses.Result plain) {
    Program whole = front.program();
    List<Program.Entry> entries = Lists.filter(whole.entries(), CheckedDraws::draws);
    if (entries.isEmpty()) {
      return null;
    }
    // The plain code has had every message that this could add.
    Diagnostics repeated = new Diagnostics();
    ShaderInterface shader =
        InterfaceBuilder.forCheckedDraws(whole, shared.usage, plain.shader(), repeated);
    Checking others = plain.module().checking();
    Program drawn =
        DeadFunctions.remove(
            whole.withEntries(entries).withChecking(others),
            Lists.map(entries, Program.Entry::signature));
    PassRunner passes = front.branch("draws").next("DeadFunctions", drawn);
    passes.run("Unrolling", Unrolling::lower);
    passes.run("CheckInsertion", p -> CheckInsertion.lower(p, drawn, shader), CHECKS_INSERTED);
    if (Lists.all(passes.program().checking().proofs(), Proof.EMPTY::equals)
        && !Lists.any(passes.program().functions(), LoopExits::hasLoop)) {
      return null;
    }
    passes.run("OwnershipFlags", p -> shared.setFlags(p, shader));
    passes.run("RowFlattening", p -> RowFlattening.lower(p, shader));
    Schedules none = new Schedules(drawn, shared.slots, shader);
    WgslModule module =
        RuntimePasses.finish(passes, shared, shader, none, false, repeated).module();

    List<Proof> proofs = new ArrayList<>();
    Iterator<Proof> own = module.checking().proofs().iterator();
    for (int i = 0; i < whole.entries().size(); i++) {
      proofs.add(draws(whole.entries().get(i)) ? own.next() : others.proofs().get(i));
    }
    return new CheckedDraws(
        module,
        new Checking(module.checking().sites(), proofs),
        requireNonNull(shader.overrides().get(shader.generated().checks())));
  }

  private static boolean draws(Program.Entry entry) {
    return entry.decl().stage() != Stage.COMPUTE;
  }
}
