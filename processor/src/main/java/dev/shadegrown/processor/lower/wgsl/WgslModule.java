package dev.shadegrown.processor.lower.wgsl;

import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.lower.target.TargetModule;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A module, the attributes of its entry points, and what its code can report.
 *
 * @param pushable the global that a variant declares as push constants
 */
public record WgslModule(
    TargetModule module, Attributes attributes, Checking checking, @Nullable Variable pushable) {
  /**
   * Attributes as they are written.
   *
   * @param stages those ahead of an entry
   * @param results those on an entry's result
   * @param parameters those on an entry's parameter
   * @param members those on each member of a struct that an entry takes or returns
   */
  public record Attributes(
      Map<Signature, String> stages,
      Map<Signature, String> results,
      Map<Variable, String> parameters,
      Map<Type.Struct, List<String>> members) {
    static final String BLEND_SOURCE = "@location(0) @blend_src(1)";

    /** Whether an entry gives a second source to the blend. */
    public boolean hasBlendSource(Signature entry) {
      return entry.result() instanceof Type.Struct result
          && members.getOrDefault(result, List.of()).contains(BLEND_SOURCE);
    }
  }
}
