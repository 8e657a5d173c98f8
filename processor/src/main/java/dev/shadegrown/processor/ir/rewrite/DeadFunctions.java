package dev.shadegrown.processor.ir.rewrite;

import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Dead function elimination. */
public final class DeadFunctions {
  private DeadFunctions() {}

  /** Drops the functions that no root reaches. */
  public static Program remove(Program program, Collection<Signature> roots) {
    Set<Signature> reached = new HashSet<>(roots);
    List<Function> kept = new ArrayList<>();
    // Callers come after their callees, so one walk from the end sees every call.
    for (int i = program.functions().size() - 1; i >= 0; i--) {
      Function function = program.functions().get(i);
      if (reached.contains(function.signature())) {
        kept.add(function);
        reached.addAll(function.contents().callees());
      }
    }
    Collections.reverse(kept);
    return program.withFunctions(kept);
  }
}
