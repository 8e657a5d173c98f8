package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.VertexLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What to draw: a vertex entry with its buffers and counts. A binder's method for that entry makes
 * one, and {@link DrawList#draw} takes it, with the binder's components as they are then. Counts
 * default to the buffers' lengths.
 *
 * <p>A draw is immutable, so it can be kept. Asking for the same one in each frame allocates
 * nothing.
 */
public final class Draw {
  private static final int UNSET = -1;

  enum Step {
    ENTRY,
    VERTICES,
    INDICES,
    RANGE,
    INSTANCES,
    BASE_VERTEX,
    INDIRECT
  }

  final RenderPipelines pipelines;
  final GpuBuffer<?>[] vertexBuffers;
  final @Nullable GpuBuffer<?> indices;
  final @Nullable GpuBuffer<?> indirect;
  final long indirectOffset;
  final int indexBytes;
  final int first;
  final int firstInstance;
  final int baseVertex;

  /** The vertices or indices, and the instances, with the defaults filled in. */
  final int count;

  final int instanceCount;

  private final int statedCount;
  private final int statedInstances;
  private final int vertexLimit;
  private final int instanceLimit;

  // How it was derived, by which it is found again.
  private final @Nullable Draw parent;
  private final Step step;
  private final @Nullable GpuBuffer<?> operand;
  private final int a;
  private final int b;
  private @Nullable Draw lastChild;

  Draw(RenderPipelines pipelines) {
    this(pipelines, null, Step.ENTRY, null, 0, 0);
  }

  private Draw(
      RenderPipelines pipelines,
      @Nullable Draw parent,
      Step step,
      @Nullable GpuBuffer<?> operand,
      int a,
      int b) {
    this.pipelines = pipelines;
    this.parent = parent;
    this.step = step;
    this.operand = operand;
    this.a = a;
    this.b = b;
    GpuBuffer<?>[] buffers = parent == null ? new GpuBuffer<?>[0] : parent.vertexBuffers;
    if (step == Step.VERTICES) {
      buffers = Arrays.copyOf(buffers, buffers.length + 1);
      buffers[buffers.length - 1] = requireNonNull(operand);
    }
    vertexBuffers = buffers;
    indices = step == Step.INDICES || parent == null ? operand : parent.indices;
    indirect = step == Step.INDIRECT || parent == null ? operand : parent.indirect;
    Draw arguments = origin(Step.INDIRECT);
    Draw range = origin(Step.RANGE);
    Draw instances = origin(Step.INSTANCES);
    Draw base = origin(Step.BASE_VERTEX);
    first = range == null ? 0 : range.a;
    statedCount = range != null ? range.b : pipelines.covers ? Cover.VERTICES : UNSET;
    firstInstance = instances == null ? 0 : instances.a;
    statedInstances = instances == null ? UNSET : instances.b;
    baseVertex = base == null ? 0 : base.a;
    indexBytes = indices == null ? 0 : indices.data.codec.tailStride();
    indirectOffset =
        arguments == null
            ? 0
            : Misuse.indirectOffset(
                context(), requireNonNull(indirect), arguments.a, indices == null ? 4 : 5);
    vertexLimit = shortest(VertexLayout.StepMode.VERTEX);
    instanceLimit = shortest(VertexLayout.StepMode.INSTANCE);
    count = statedCount != UNSET ? statedCount : indices != null ? indices.length() : vertexLimit;
    instanceCount =
        statedInstances != UNSET ? statedInstances : instanceLimit == UNSET ? 1 : instanceLimit;
  }

  /**
   * Returns this draw with its vertices picked by a buffer of ints, or of unsigned shorts or chars.
   */
  public Draw indices(GpuBuffer<?> buffer) {
    return derive(Step.INDICES, requireNonNull(buffer, "indices"), 0, 0);
  }

  /** Returns this draw with this many vertices, or indices if it has them. */
  public Draw count(int vertices) {
    return range(0, vertices);
  }

  /** Returns this draw with {@code vertices} vertices or indices, starting at {@code from}. */
  public Draw range(int from, int vertices) {
    return derive(
        Step.RANGE,
        null,
        Misuse.notNegative(from, "the first vertex"),
        Misuse.notNegative(vertices, "a count"));
  }

  /** Returns this draw with this many instances. */
  public Draw instances(int instances) {
    return instances(0, instances);
  }

  /** Returns this draw with this many instances, starting at {@code from}. */
  public Draw instances(int from, int instances) {
    return derive(
        Step.INSTANCES,
        null,
        Misuse.notNegative(from, "the first instance"),
        Misuse.notNegative(instances, "a count"));
  }

  /** Returns this draw with a number added to each index. */
  public Draw baseVertex(int offset) {
    return derive(Step.BASE_VERTEX, null, offset, 0);
  }

  /**
   * Returns this draw with its counts taken from a buffer on the device: vertices, instances, first
   * vertex and first instance; or with indices, indices, instances, first index, base vertex and
   * first instance.
   */
  public Draw indirect(GpuBuffer<?> arguments) {
    return indirect(arguments, 0);
  }

  /** Like {@link #indirect(GpuBuffer)}, with the counts starting at an element. */
  public Draw indirect(GpuBuffer<?> arguments, int element) {
    return derive(Step.INDIRECT, requireNonNull(arguments, "arguments"), element, 0);
  }

  Draw withVertices(GpuBuffer<?> buffer) {
    return derive(
        Step.VERTICES, requireNonNull(buffer, pipelines.slotNames[vertexBuffers.length]), 0, 0);
  }

  Context context() {
    return pipelines.bindings.program.context;
  }

  /** Throws unless it can be drawn now, and returns whether it would draw anything. */
  boolean check(Context user) {
    if (user != context()) {
      throw new IllegalArgumentException(pipelines.name + " was bound on another Gpu");
    }
    user.checkOpen();
    pipelines.bindings.verify();
    for (int i = 0; i < vertexBuffers.length; i++) {
      checkInput(vertexBuffers[i], pipelines.slotNames[i]);
    }
    checkInput(indices, "the index buffer");
    checkInput(indirect, "the buffer of indirect arguments");
    if (indirect != null) {
      return vertexLimit != 0 && instanceLimit != 0 && (indices == null || indices.length() > 0);
    }
    if (count == UNSET) {
      throw new IllegalArgumentException(
          pipelines.name + " has no vertex buffer to count; add .count(vertices) to the draw");
    }
    checkRange(
        first,
        count,
        indices != null ? indices.length() : vertexLimit,
        indices != null ? "indices" : "vertices");
    checkRange(firstInstance, instanceCount, instanceLimit, "instances");
    checkRange(0, Math.min(1, count), vertexLimit, "vertices");
    return count > 0 && instanceCount > 0;
  }

  boolean follows(Draw from, Step next, @Nullable GpuBuffer<?> buffer, int x, int y) {
    return parent == from && step == next && operand == buffer && a == x && b == y;
  }

  int hash() {
    return hash(parent, operand, a, b);
  }

  static int hash(@Nullable Draw from, @Nullable GpuBuffer<?> buffer, int x, int y) {
    int sum =
        ((System.identityHashCode(from) * 31 + System.identityHashCode(buffer)) * 31 + x) * 8191
            + y;
    return (sum * 0x9E3779B9) >>> 12;
  }

  /** Whether one of its buffers is closed, so that it can never be drawn again. */
  boolean isStale() {
    return (operand != null && operand.allocation().isClosed())
        || (parent != null && parent.isStale());
  }

  private void checkInput(@Nullable GpuBuffer<?> buffer, String name) {
    if (buffer != null) {
      buffer.allocation().check(context(), name);
      pipelines.bindings.checkNotWritten(buffer, name);
    }
  }

  private void checkRange(int from, int size, int limit, String what) {
    if (limit != UNSET && (long) from + size > limit) {
      throw new IndexOutOfBoundsException(
          pipelines.name
              + " cannot draw "
              + size
              + " "
              + what
              + " from "
              + from
              + " on: its buffers have "
              + limit);
    }
  }

  private @Nullable Draw origin(Step wanted) {
    Draw draw = this;
    while (draw != null && draw.step != wanted) {
      draw = draw.parent;
    }
    return draw;
  }

  private int shortest(VertexLayout.StepMode mode) {
    int shortest = UNSET;
    for (int i = 0; i < vertexBuffers.length; i++) {
      if (pipelines.slots.get(i).stepMode() == mode
          && (shortest == UNSET || vertexBuffers[i].length() < shortest)) {
        shortest = vertexBuffers[i].length();
      }
    }
    return shortest;
  }

  /** Finds or makes the draw one step on. */
  private Draw derive(Step next, @Nullable GpuBuffer<?> buffer, int x, int y) {
    Draw child = lastChild;
    if (child == null || !child.follows(this, next, buffer, x, y)) {
      child = pipelines.draws.find(this, next, buffer, x, y);
      if (child == null) {
        synchronized (context()) {
          accept(next, buffer);
          child = new Draw(pipelines, this, next, buffer, x, y);
          pipelines.draws.add(child);
        }
      }
      lastChild = child;
    }
    return child;
  }

  private void accept(Step next, @Nullable GpuBuffer<?> buffer) {
    if (buffer != null && next == Step.VERTICES) {
      buffer.serve(
          context(),
          pipelines.codec(vertexBuffers.length),
          pipelines.slotNames[vertexBuffers.length]);
    } else if (buffer != null && next == Step.INDICES) {
      Class<?> type = buffer.data.codec.type();
      if (type != int[].class && type != short[].class && type != char[].class) {
        throw new IllegalArgumentException(
            "indices are an int[], a short[] or a char[], not " + buffer);
      }
      buffer.serve(context(), Codecs.of(type), "the index buffer");
    }
  }
}
