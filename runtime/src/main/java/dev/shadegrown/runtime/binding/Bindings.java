package dev.shadegrown.runtime.binding;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.InPlace;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.device.Lineage;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.resource.ResourceView;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.shader.StaticTable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The present value of every component of one shader. */
public final class Bindings {
  /** One buffer in a slot that some entry writes, and in one that the same entry only reads. */
  public record Twice(BufferView<?> buffer, LayoutEntry output, LayoutEntry input, int inputSlot) {}

  /** Only {@link #adopt} replaces it, and with it the groups and the parameters. */
  public Program program;

  public BoundGroup[] groups;

  /**
   * The user's parameters, which are set without the lock, and the arrays' lengths. The other
   * generated ones are filled in at each use.
   */
  public ByteBuffer params;

  /** By override. Replaced and never changed, so that identity tells whether it is new. */
  public List<Double> constants;

  private final ByteBuffer spare;
  private final List<Twice> twice = new ArrayList<>();
  private long verifiedAt;
  private final BitSet leftOut = new BitSet();
  private @Nullable Bindings reduced;
  private @Nullable CompiledShader refused;

  public Bindings(Program program) {
    this.program = program;
    groups = new BoundGroup[program.groups.length];
    for (int i = 0; i < groups.length; i++) {
      groups[i] = new BoundGroup(program.groups[i]);
    }
    params = ByteBuffer.allocate(program.paramsSize).order(ByteOrder.LITTLE_ENDIAN);
    spare = ByteBuffer.allocate(program.paramsSize).order(ByteOrder.LITTLE_ENDIAN);
    constants = Collections.nCopies(program.code.reflection.overrides().size(), 0.0);
  }

  /** Goes over to the shader's latest version, unless that cannot run on these components. */
  public void followEdits() {
    CompiledShader latest = program.code.latest();
    if (latest != program.code && latest != refused) {
      try {
        adopt(program.programs.of(latest));
      } catch (IllegalArgumentException | UnsupportedOperationException unfit) {
        refused = latest;
        System.err.println(
            "Shadegrown: " + program.name + " keeps its last good code: " + unfit.getMessage());
      }
    }
  }

  /**
   * Moves the components to another version of the shader. The user's have the same places in it,
   * but the generated ones and the stages that see each may differ.
   */
  public void adopt(Program next) {
    Bindings moved = new Bindings(next);
    for (GroupLayout layout : program.code.reflection.bindGroups()) {
      int number = layout.group();
      if (layout.javaName() != null) {
        moved.groups[number] = groups[number];
      } else {
        groups[number].copyTo(moved.groups[number]);
      }
    }
    for (TypeLayout.Member member : program.params.subList(0, program.paramCodecs.size())) {
      moved.params.put(member.offset(), params, member.offset(), member.type().size());
    }
    List<PipelineConstant> overrides = program.code.reflection.overrides();
    for (int i = 0; i < overrides.size() && overrides.get(i).role() == null; i++) {
      moved.setConstant(i, constants.get(i));
    }
    moved.verify();
    program = next;
    groups = moved.groups;
    params = moved.params;
    constants = moved.constants;
    reduced = null;
    verifiedAt = 0;
  }

  /** A copy that later setters do not reach. */
  public Bindings snapshot() {
    Bindings copy = new Bindings(program);
    for (int i = 0; i < groups.length; i++) {
      copy.groups[i] = groups[i].copy();
    }
    copy.params.put(0, params.array());
    copy.constants = constants;
    return copy;
  }

  /**
   * Returns bindings in which some textures that a draw does not use are placeholders. WebGPU
   * refuses a group that holds a target of the pass, even if no entry reads it. The result is for
   * the next draw only.
   *
   * @param used the names of the bindings that the draw's entries use
   * @param unwanted picks among the other textures
   */
  public Bindings withoutUnused(Set<String> used, Predicate<TextureView> unwanted) {
    if (reduced == null) {
      reduced = new Bindings(program);
    }
    for (int number = 0; number < groups.length; number++) {
      leftOut.clear();
      for (int i = 0; i < groups[number].resources.length; i++) {
        leftOut.set(
            i,
            groups[number].resources[i] instanceof TextureView texture
                && unwanted.test(texture)
                && !used.contains(program.groups[number].slots[i].entry.name()));
      }
      reduced.groups[number] = groups[number].without(leftOut);
    }
    reduced.params.put(0, params.array());
    reduced.constants = constants;
    return reduced;
  }

  /** Sets a member of the parameters. */
  public void putValue(int member, @Nullable Object value) {
    var layout = program.params.get(member);
    if (value != null
        && (layout.type() instanceof TypeLayout.Vector
            || layout.type() instanceof TypeLayout.Matrix)) {
      program.paramCodecs.get(member).write(params, layout.offset(), value);
    } else {
      var _ = replaceValue(member, value);
    }
  }

  /** Sets a member and returns whether it changed; a refused value leaves the old one whole. */
  public boolean replaceValue(int member, @Nullable Object value) {
    var layout = program.params.get(member);
    if (value == null) {
      throw new NullPointerException(program.name + '.' + layout.javaName() + " is null");
    }
    int from = layout.offset();
    int to = from + layout.type().size();
    try {
      program.paramCodecs.get(member).write(spare, from, value);
    } catch (RuntimeException refused) {
      throw Arguments.naming(program.name + '.' + layout.javaName(), refused);
    }
    boolean changed = !Arrays.equals(spare.array(), from, to, params.array(), from, to);
    System.arraycopy(spare.array(), from, params.array(), from, to - from);
    return changed;
  }

  @SuppressWarnings("EnumOrdinal") // In a shader an enum is its ordinal.
  public void putConstant(int override, Object boxed) {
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
    setConstant(override, value);
  }

  void setConstant(int override, double value) {
    if (Double.compare(constants.get(override), value) != 0) {
      List<Double> changed = new ArrayList<>(constants);
      changed.set(override, value);
      constants = changed;
      program.device.tick();
    }
  }

  public void putGroup(int number, BoundGroup shared) {
    BindGroupLayout wanted = program.groups[number];
    if (shared.type.device != program.device) {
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
    program.device.tick();
    verifiedAt = 0;
  }

  /** Throws unless the resources are open and may be bound together, and no table has changed. */
  public void verify() {
    for (StaticTable table : program.tables) {
      table.check();
    }
    boolean changed = verifiedAt == 0;
    for (BoundGroup group : groups) {
      group.checkOpen();
      changed |= group.changedAt > verifiedAt;
    }
    if (changed) {
      twice.clear();
      for (int number = 0; number < groups.length; number++) {
        for (int i = 0; i < groups[number].resources.length; i++) {
          ResourceView resource = groups[number].resources[i];
          if (resource != null && groups[number].type.slots[i].writable) {
            checkAlone(resource, number, i);
          }
        }
      }
      program.arrays.write(this);
      verifiedAt = program.device.tick();
    }
  }

  /** What {@link #verify} let pass, since it depends on the entry and its counts. */
  public List<Twice> boundTwice() {
    return twice;
  }

  /** Throws if the shader may write a resource that the same command reads as {@code use}. */
  public void checkNotWritten(ResourceView read, String use) {
    for (BoundGroup group : groups) {
      for (int i = 0; i < group.resources.length; i++) {
        ResourceView resource = group.resources[i];
        if (resource != null
            && group.type.slots[i].writable
            && resource.allocation().equals(read.allocation())) {
          throw Arguments.aliased(group.type.slots[i].name, use, "buffer");
        }
      }
    }
  }

  /** The bytes of the largest buffer that the shader may write. */
  public long largestWritten() {
    long largest = 0;
    for (BoundGroup group : groups) {
      for (int i = 0; i < group.resources.length; i++) {
        if (group.resources[i] instanceof BufferView<?> buffer && group.type.slots[i].writable) {
          largest = Math.max(largest, group.type.slots[i].boundSize(buffer));
        }
      }
    }
    return largest;
  }

  /** Copies the parameters, after {@link #verify} has added the lengths of the arrays. */
  public void writeParams(ByteBuffer into, int offset) {
    // For so few bytes, a loop is faster than a bulk copy.
    for (int i = 0; i < program.paramsSize; i += 8) {
      into.putLong(offset + i, params.getLong(i));
    }
  }

  /**
   * Notes that a dispatch which was just recorded computes the writable resources from all of them.
   *
   * @param lineage the dispatch's own, which gains that of the resources
   */
  public void markWritten(Lineage lineage) {
    for (BoundGroup group : groups) {
      for (int i = 0; i < group.resources.length; i++) {
        ResourceView resource = group.resources[i];
        if (resource != null && !resource.allocation().lineage.isEmpty()) {
          if (group.type.slots[i].writable) {
            resource.allocation().lineage.recompute();
          }
          lineage.add(resource.allocation().lineage);
        }
      }
    }
    for (BoundGroup group : groups) {
      for (int i = 0; i < group.resources.length; i++) {
        ResourceView resource = group.resources[i];
        if (resource != null && group.type.slots[i].writable) {
          resource.allocation().derivedFrom(lineage, false);
        }
      }
    }
  }

  private boolean mayCoincide(String a, String b) {
    for (InPlace pair : program.code.plan.inPlace()) {
      if ((pair.input().equals(a) && pair.output().equals(b))
          || (pair.input().equals(b) && pair.output().equals(a))) {
        return true;
      }
    }
    return false;
  }

  private void checkAlone(ResourceView written, int ownNumber, int index) {
    BoundGroup own = groups[ownNumber];
    for (int number = 0; number < groups.length; number++) {
      BoundGroup group = groups[number];
      for (int i = 0; i < group.resources.length; i++) {
        ResourceView other = group.resources[i];
        if (other == null
            || !other.allocation().equals(written.allocation())
            || (group == own && i == index)) {
          continue;
        }
        LayoutEntry slot = group.type.slots[i];
        // Only the shader's own layout of a shared group has the names in its code.
        LayoutEntry input = program.groups[number].slots[i];
        LayoutEntry output = program.groups[ownNumber].slots[index];
        if (written instanceof BufferView<?> buffer
            && buffer.coincides((BufferView<?>) other)
            && mayCoincide(input.entry.name(), output.entry.name())) {
          twice.add(new Twice(buffer, output, input, i));
          continue;
        }
        // Devices track a buffer as a whole, so even its other slices cannot be read meanwhile.
        if (written.overlaps(other) || (slot.isBuffer() && !slot.writable)) {
          throw Arguments.aliased(
              own.type.slots[index].name, slot.name, slot.isBuffer() ? "buffer" : "texture");
        }
      }
    }
  }
}
