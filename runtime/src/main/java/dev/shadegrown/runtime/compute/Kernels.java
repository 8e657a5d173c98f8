package dev.shadegrown.runtime.compute;

import dev.shadegrown.Stage;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.runtime.binding.Program;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compute entries of one shader on one device. */
public final class Kernels {
  final Program program;
  final AliasCheck aliases;
  private final @Nullable Kernel[] kernels;
  private final int allChecks;

  Kernels(Program program, int allChecks) {
    this.program = program;
    this.allChecks = allChecks;
    aliases = new AliasCheck(program.code.fields);
    kernels = new Kernel[program.code.reflection.entries().size()];
  }

  public Kernel get(int entry) {
    Kernel kernel = kernels[entry];
    if (kernel == null) {
      kernel = new Kernel(program, entry, allChecks);
      kernels[entry] = kernel;
    }
    return kernel;
  }

  /** Picks the compute entry that a call by name means; {@code run} may mean one with an index. */
  public int find(@Nullable String wanted, boolean run) {
    for (int i = 0; i < kernels.length; i++) {
      EntryPoint entry = program.entry(i);
      if (entry.stage() == Stage.COMPUTE
          && entry.javaName().equals(wanted == null ? "run" : wanted)
          && (run || entry.indexDimensions() == null)) {
        return i;
      }
    }
    List<Integer> indexed = new ArrayList<>();
    List<Integer> raw = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < kernels.length; i++) {
      EntryPoint entry = program.entry(i);
      if (entry.stage() == Stage.COMPUTE) {
        names.add(entry.javaName());
        (entry.indexDimensions() != null ? indexed : raw).add(i);
      }
    }
    List<Integer> fitting = run && !indexed.isEmpty() ? indexed : raw;
    if (wanted == null && fitting.size() == 1) {
      return fitting.getFirst();
    }
    String problem;
    if (names.isEmpty()) {
      problem =
          " has no compute entry; mark a method @ComputeEntry, or draw it in gpu.render, with "
              + program.name
              + "Gpu.bind";
    } else if (wanted == null && !fitting.isEmpty()) {
      problem =
          " has the compute entries "
              + names
              + "; name one, as in gpu.run(shader, \""
              + names.getFirst()
              + "\", count)";
    } else if (wanted != null && !names.contains(wanted)) {
      problem = " has no compute entry named " + wanted + "; it has " + names;
    } else {
      problem = "'s entry has an @Index, so it runs by items; call gpu.run(shader, items)";
    }
    throw new IllegalArgumentException(program.name + problem);
  }
}
