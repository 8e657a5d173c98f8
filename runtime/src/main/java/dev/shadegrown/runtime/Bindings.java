package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The present value of every component of one shader. */
final class Bindings {
  final Program program;
  final BoundGroup[] groups;

  /**
   * The user's parameters, which are set without the lock; the generated ones are filled in at each
   * use.
   */
  final ByteBuffer params;

  /** By override. Replaced and never changed, so that identity tells whether it is new. */
  List<Double> constants;

  private final ByteBuffer spare;
  private long verifiedAt;

  Bindings(Program program) {
    this.program = program;
    groups = new BoundGroup[program.groups.length];
    for (int i = 0; i < groups.length; i++) {
      groups[i] = new BoundGroup(program.groups[i]);
    }
    params = ByteBuffer.allocate(program.paramsSize).order(ByteOrder.LITTLE_ENDIAN);
    spare = ByteBuffer.allocate(program.paramsSize).order(ByteOrder.LITTLE_ENDIAN);
    constants = Collections.nCopies(program.code.reflection.overrides().size(), 0.0);
  }

  /** A copy that later setters do not reach. */
  Bindings snapshot() {
    Bindings copy = new Bindings(program);
    for (int i = 0; i < groups.length; i++) {
      copy.groups[i] = groups[i].copy();
    }
    copy.params.put(0, params.array());
    copy.constants = constants;
    return copy;
  }

  /** Sets a member of the parameters; a value that the codec refuses leaves the old one whole. */
  void putValue(int member, @Nullable Object value) {
    var layout = program.params.get(member);
    if (value == null) {
      throw new NullPointerException(program.name + '.' + layout.javaName() + " is null");
    }
    if (layout.type() instanceof TypeLayout.Vector || layout.type() instanceof TypeLayout.Matrix) {
      program.paramCodecs.get(member).write(params, layout.offset(), value);
      return;
    }
    try {
      program.paramCodecs.get(member).write(spare, layout.offset(), value);
    } catch (RuntimeException refused) {
      throw Misuse.naming(program.name + '.' + layout.javaName(), refused);
    }
    System.arraycopy(
        spare.array(), layout.offset(), params.array(), layout.offset(), layout.type().size());
  }

  @SuppressWarnings("EnumOrdinal") // In a shader an enum is its ordinal.
  void putConstant(int override, Object boxed) {
    PipelineConstant constant = program.code.reflection.overrides().get(override);
    boolean unsigned =
        constant.type() instanceof TypeLayout.Scalar scalar && scalar.type() == ScalarType.U32;
    double value =
        switch (requireNonNull(boxed, constant.javaName())) {
          case Boolean flag -> flag ? 1 : 0;
          case Character character -> character;
          case Enum<?> choice -> choice.ordinal();
          case Integer word when unsigned -> (double) Integer.toUnsignedLong(word);
          default -> ((Number) boxed).doubleValue();
        };
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(
          program.name
              + '.'
              + constant.javaName()
              + " is "
              + value
              + ", but a @Constant must be finite");
    }
    if (Double.compare(constants.get(override), value) != 0) {
      List<Double> changed = new ArrayList<>(constants);
      changed.set(override, value);
      constants = changed;
      program.context.tick();
    }
  }

  void putGroup(int number, BoundGroup shared) {
    GroupType wanted = program.groups[number];
    if (shared.type.context != program.context) {
      throw new IllegalArgumentException(
          wanted.name + " belongs to another Gpu; bind it on the one that uses it");
    }
    if (!wanted.matches(shared.type)) {
      throw new IllegalArgumentException(
          wanted.name
              + " was compiled against another version of "
              + shared.type.name
              + "; compile both again");
    }
    shared.checkOpen();
    groups[number] = shared;
    program.context.tick();
    verifiedAt = 0;
  }

  /** Throws unless the resources are open and may be bound together, and no table has changed. */
  void verify() {
    for (StaticTable table : program.tables) {
      table.check();
    }
    boolean changed = verifiedAt == 0;
    for (BoundGroup group : groups) {
      group.checkOpen();
      changed |= group.changedAt > verifiedAt;
    }
    if (changed) {
      for (BoundGroup group : groups) {
        for (int i = 0; i < group.resources.length; i++) {
          GpuResource resource = group.resources[i];
          if (resource != null && group.type.slots[i].writable) {
            checkAlone(resource, group, i);
          }
        }
      }
      verifiedAt = program.context.tick();
    }
  }

  /** Throws if the shader may write a resource that the same command reads as {@code use}. */
  void checkNotWritten(GpuResource read, String use) {
    for (BoundGroup group : groups) {
      for (int i = 0; i < group.resources.length; i++) {
        GpuResource resource = group.resources[i];
        if (resource != null
            && group.type.slots[i].writable
            && resource.allocation().equals(read.allocation())) {
          throw Misuse.aliased(group.type.slots[i].name, use, "buffer");
        }
      }
    }
  }

  /** Copies the parameters, and adds the lengths of the arrays. */
  void writeParams(ByteBuffer into, int offset) {
    // For so few bytes, a loop is faster than a bulk copy.
    for (int i = 0; i < program.paramsSize; i += 8) {
      into.putLong(offset + i, params.getLong(i));
    }
    writeLengths(into, offset);
  }

  void writeLengths(ByteBuffer into, int offset) {
    for (Program.Length length : program.lengths) {
      into.putInt(offset + length.offset(), groups[length.group()].buffer(length.slot()).length());
    }
  }

  /** Notes that a command which was just recorded may write the writable resources. */
  void markWritten() {
    for (BoundGroup group : groups) {
      for (int i = 0; i < group.resources.length; i++) {
        GpuResource resource = group.resources[i];
        if (resource != null && group.type.slots[i].writable) {
          resource.allocation().computed();
        }
      }
    }
  }

  private void checkAlone(GpuResource written, BoundGroup home, int index) {
    for (BoundGroup group : groups) {
      for (int i = 0; i < group.resources.length; i++) {
        GpuResource other = group.resources[i];
        if (other == null
            || !other.allocation().equals(written.allocation())
            || (group == home && i == index)) {
          continue;
        }
        Slot slot = group.type.slots[i];
        // Devices track a buffer as a whole, so even its other slices cannot be read meanwhile.
        if (written.overlaps(other) || (slot.isBuffer() && !slot.writable)) {
          throw Misuse.aliased(
              home.type.slots[index].name, slot.name, slot.isBuffer() ? "buffer" : "texture");
        }
      }
    }
  }
}
