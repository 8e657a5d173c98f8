package dev.shadegrown.processor.lower;

import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.List;

/** The passes that come before either target's own. */
public final class Lowering {
  private Lowering() {}

  /** Lowers what Java means, as far as it is the same for WGSL and GLSL. */
  public static Program common(Program program, ShaderInterface shader) {
    return program.mapBodies(
        function ->
            Stmts.flatMap(function.body(), s -> s instanceof Stmt.Report ? List.of() : List.of(s)));
  }
}
