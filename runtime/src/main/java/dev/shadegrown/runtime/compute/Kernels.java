package dev.shadegrown.runtime.compute;

import dev.shadegrown.runtime.binding.Program;
import dev.shadegrown.runtime.shader.ComputeEntries;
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

  /** See {@link ComputeEntries#find}. */
  public int find(@Nullable String wanted, boolean run) {
    return ComputeEntries.find(program.code.reflection, wanted, run);
  }
}
