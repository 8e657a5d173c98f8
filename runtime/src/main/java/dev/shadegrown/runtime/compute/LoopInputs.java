package dev.shadegrown.runtime.compute;

import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.Program;
import dev.shadegrown.runtime.resource.ResourceView;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The parameters, lengths and buffers on which the turns of an entry's loops depend. A time that
 * was measured says little about a dispatch in which the numbers are of another magnitude, or the
 * buffers hold other data.
 */
final class LoopInputs {
  /** Zero is this many doublings from any other float, at most. */
  private static final int MAX_DOUBLINGS = 24;

  private record Input(int offset, ScalarType type, int size, boolean isLength) {}

  private record Place(int group, int slot) {}

  private final List<Input> inputs = new ArrayList<>();
  private final List<Place> buffers = new ArrayList<>();

  LoopInputs(Program program, RuntimePlan.Loops loops) {
    for (TypeLayout.Member member : program.params) {
      if (loops.params().contains(member.offset())) {
        add(member.type(), member.offset(), member.role() == Role.LENGTH);
      }
    }
    for (int group = 0; group < program.groups.length; group++) {
      for (int slot = 0; slot < program.groups[group].slots.length; slot++) {
        if (loops.bindings().contains(program.groups[group].slots[slot].entry.name())) {
          buffers.add(new Place(group, slot));
        }
      }
    }
  }

  /** A number that changes when the host has given those buffers other data. */
  long dataVersion(Bindings bindings) {
    long version = 0;
    for (int i = 0; i < buffers.size(); i++) {
      ResourceView bound = bindings.groups[buffers.get(i).group].resources[buffers.get(i).slot];
      version += bound == null ? 0 : bound.allocation().uploadedAt;
    }
    return version;
  }

  /** The binary logarithm of each. */
  int[] magnitudes(ByteBuffer params) {
    int[] magnitudes = new int[inputs.size()];
    for (int i = 0; i < magnitudes.length; i++) {
      magnitudes[i] = magnitude(inputs.get(i), params);
    }
    return magnitudes;
  }

  /** How often a loop's turns may have doubled since those magnitudes were taken. */
  int doublings(int[] before, ByteBuffer params) {
    int most = 0;
    for (int i = 0; i < before.length; i++) {
      Input input = inputs.get(i);
      int change = magnitude(input, params) - before[i];
      // A smaller number may be a finer step, but a shorter array is no more work.
      most = Math.max(most, input.isLength ? change : Math.abs(change));
    }
    return Math.min(most, MAX_DOUBLINGS);
  }

  /** Float vectors and matrices are places and directions, which seldom count turns. */
  private void add(TypeLayout layout, int offset, boolean isLength) {
    if (layout instanceof TypeLayout.Scalar scalar && scalar.size() >= 4) {
      inputs.add(new Input(offset, scalar.type(), scalar.size(), isLength));
    } else if (layout instanceof TypeLayout.Enumeration) {
      inputs.add(new Input(offset, ScalarType.I32, 4, false));
    } else if (layout instanceof TypeLayout.Vector vector
        && (vector.type() == ScalarType.I32 || vector.type() == ScalarType.U32)) {
      for (int i = 0; i < vector.components(); i++) {
        inputs.add(new Input(offset + 4 * i, vector.type(), 4, false));
      }
    } else if (layout instanceof TypeLayout.Struct struct) {
      for (TypeLayout.Member member : struct.members()) {
        add(member.type(), offset + member.offset(), false);
      }
    }
  }

  private static int magnitude(Input input, ByteBuffer params) {
    if (input.type == ScalarType.F32) {
      return Math.getExponent(params.getFloat(input.offset));
    } else if (input.type == ScalarType.F64) {
      return Math.getExponent(params.getDouble(input.offset));
    }
    long value = input.size == 8 ? params.getLong(input.offset) : params.getInt(input.offset);
    // A flag may switch any loop on.
    return input.type == ScalarType.BOOL
        ? (int) value * MAX_DOUBLINGS
        : 64 - Long.numberOfLeadingZeros(value < 0 ? ~value : value);
  }
}
