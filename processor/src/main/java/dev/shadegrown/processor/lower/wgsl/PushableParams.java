package dev.shadegrown.processor.lower.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the parameters that a draw may get as push constants, in place of a uniform buffer. */
final class PushableParams {
  private PushableParams() {}

  /** The binding of the parameters, if draws read it and Vulkan allows all its types there. */
  static @Nullable Variable among(Map<Variable, BindingSlot> bindings) {
    for (Map.Entry<Variable, BindingSlot> binding : bindings.entrySet()) {
      BindEntry entry = binding.getValue().entry();
      if (entry.role() == Role.PARAMS
          && Lists.any(entry.layoutStages(), stage -> stage != Stage.COMPUTE)
          && isAllowed(requireNonNull(entry.layout()))) {
        return binding.getKey();
      }
    }
    return null;
  }

  /** An array may be indexed only uniformly, and 16 bits need a feature. */
  private static boolean isAllowed(TypeLayout type) {
    if (type instanceof TypeLayout.Struct struct) {
      return Lists.all(struct.members(), member -> isAllowed(member.type()));
    }
    return type instanceof TypeLayout.Matrix
        || type instanceof TypeLayout.Enumeration
        || (type instanceof TypeLayout.Scalar scalar && scalar.type() != ScalarType.F16)
        || (type instanceof TypeLayout.Vector vector && vector.type() != ScalarType.F16);
  }
}
