package dev.shadegrown.runtime.binding;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.transfer.RowShape;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Tells a shader the lengths of its arrays, where their slices start, and their rows' lengths. */
final class ArrayParams {
  /** One array's slot, and the offsets of its members among the parameters. */
  private static final class Array {
    final int group;
    final int slot;
    final int length;
    final List<Integer> rowLengths = new ArrayList<>();

    /** Absent where the code cannot skip elements. */
    int first = -1;

    Array(int group, int slot, int length) {
      this.group = group;
      this.slot = slot;
      this.length = length;
    }
  }

  private final List<Array> arrays = new ArrayList<>();

  /** The groups and slots of a WGSL file's storage buffers, whose code cannot skip elements. */
  private final List<int[]> whole = new ArrayList<>();

  private int sliced = -1;
  private int jagged = -1;

  /** The arrays of arrays come in the order of their bits in the constant {@code jagged}. */
  ArrayParams(
      List<TypeLayout.Member> params, List<PipelineConstant> overrides, BindGroupLayout[] groups) {
    List<String> names = new ArrayList<>();
    for (TypeLayout.Member member : params) {
      if (member.role() == Role.LENGTH) {
        names.add(requireNonNull(member.lengthOf()));
        arrays.add(find(member, groups));
      } else if (member.role() == Role.FIRST) {
        arrays.get(names.indexOf(member.lengthOf())).first = member.offset();
      } else if (member.role() == Role.ROW_LENGTHS) {
        arrays.get(names.indexOf(member.lengthOf())).rowLengths.add(member.offset());
      }
    }
    for (int group = 0; group < groups.length; group++) {
      for (int slot = 0; slot < groups[group].slots.length; slot++) {
        BindEntry entry = groups[group].slots[slot].entry;
        if (entry.access() != null && entry.role() == null && !names.contains(entry.name())) {
          whole.add(new int[] {group, slot});
        }
      }
    }
    for (int i = 0; i < overrides.size(); i++) {
      sliced = overrides.get(i).role() == Role.SLICED ? i : sliced;
      jagged = overrides.get(i).role() == Role.JAGGED ? i : jagged;
    }
  }

  /** Sets the parameters and constants for the buffers that are bound now. */
  void write(Bindings bindings) {
    for (int i = 0; i < whole.size(); i++) {
      BoundGroup group = bindings.groups[whole.get(i)[0]];
      LayoutEntry slot = group.type.slots[whole.get(i)[1]];
      BufferView<?> buffer = group.buffer(whole.get(i)[1]);
      if (slot.skipped(buffer) != 0) {
        throw buffer.misaligned(slot.name + ", which a WGSL file indexes,");
      }
      if (bindings.program.measuresArrays) {
        slot.checkMeasurable(buffer);
      }
    }
    ByteBuffer params = bindings.params;
    boolean skips = false;
    long jaggedBits = 0;
    long bit = 1;
    for (int i = 0; i < arrays.size(); i++) {
      Array array = arrays.get(i);
      BoundGroup group = bindings.groups[array.group];
      BufferView<?> buffer = group.buffer(array.slot);
      LayoutEntry slot = group.type.slots[array.slot];
      params.putInt(array.length, buffer.length());
      int skipped = slot.skipped(buffer);
      skips |= skipped != 0;
      if (array.first >= 0) {
        params.putInt(array.first, skipped);
      } else if (skipped != 0) {
        throw buffer.misaligned(slot.name + ", which raw code indexes,");
      }
      if (!array.rowLengths.isEmpty()) {
        RowShape shape = buffer.data.shape();
        for (int level = 0; level < array.rowLengths.size(); level++) {
          params.putInt(array.rowLengths.get(level), shape.shortest(level));
          params.putInt(array.rowLengths.get(level) + 4, shape.longest(level));
        }
        jaggedBits |= shape.isJagged() ? bit : 0;
        bit <<= 1;
      }
    }
    if (sliced >= 0) {
      bindings.setConstant(sliced, skips ? -1.0 : 0.0);
    }
    if (jagged >= 0) {
      bindings.setConstant(jagged, (double) jaggedBits);
    }
  }

  private static Array find(TypeLayout.Member length, BindGroupLayout[] groups) {
    for (int group = 0; group < groups.length; group++) {
      for (int slot = 0; slot < groups[group].slots.length; slot++) {
        if (groups[group].slots[slot].entry.name().equals(length.lengthOf())) {
          return new Array(group, slot, length.offset());
        }
      }
    }
    throw new IllegalArgumentException("the shader has no binding " + length.lengthOf());
  }
}
