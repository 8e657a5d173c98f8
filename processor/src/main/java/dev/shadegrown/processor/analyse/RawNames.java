package dev.shadegrown.processor.analyse;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.wgsl.RawText;
import dev.shadegrown.processor.wgsl.java.WgslFileTag;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Checks the WGSL of each {@code @Raw} method against what its shader declares. */
public final class RawNames {
  private RawNames() {}

  /** Reports the first syntax error or unknown name in each. */
  public static void check(Program program, Usage usage, Diagnostics diagnostics) {
    for (Function function : program.functions()) {
      Function.RawCode raw = function.raw();
      if (raw == null || !raw.included().isEmpty()) {
        continue;
      }
      Set<String> known = new LinkedHashSet<>();
      List<String> params = new ArrayList<>();
      function.signature().parameters().forEach(parameter -> known.add(parameter.name()));
      for (ShaderDecl.Binding binding : program.decl().bindings()) {
        boolean plain = binding.variable().kind() == Variable.Kind.PARAM;
        (plain ? params : known).add(binding.name().replace('.', '_'));
      }
      if (!params.isEmpty()) {
        known.add("params");
      }
      Reach all = usage.all();
      all.structs().forEach(struct -> known.add(struct.name()));
      for (Variable global : all.globals().keySet()) {
        if (global.kind() != Variable.Kind.PARAM) {
          known.add(global.name());
        }
      }
      for (Function other : all.functions()) {
        if (!other.signature().equals(function.signature())) {
          known.add(other.signature().name());
        }
      }
      String fault = RawText.fault(raw.wgsl(), known, params);
      if (fault != null) {
        diagnostics.error(WgslFileTag.RAW_CODE, raw.span(), fault);
      }
    }
  }
}
