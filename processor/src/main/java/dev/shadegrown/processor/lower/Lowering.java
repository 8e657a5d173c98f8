package dev.shadegrown.processor.lower;

import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.check.CheckInsertion;

/** The passes that come before either target's own. */
public final class Lowering {
  private Lowering() {}

  /** Lowers what Java means, as far as it is the same for WGSL and GLSL. */
  public static Program common(Program program, ShaderInterface shader) {
    return CheckInsertion.lower(program, shader, SystemInputs.of(SystemValue.GLOBAL_ID).read());
  }
}
