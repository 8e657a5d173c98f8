package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.render.DrawCall;
import dev.shadegrown.runtime.render.RenderPipelines;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.BufferView;
import org.jspecify.annotations.Nullable;

/**
 * What to draw: a vertex entry with its buffers and counts. A binder's method for that entry makes
 * one, and {@link DrawList#draw} takes it, with the binder's components as they are then. Counts
 * default to the buffers' lengths.
 *
 * <p>So a draw holds no values of its own. If two are asked for with different values before either
 * is drawn, drawing the first throws an {@link IllegalStateException}, unless those components have
 * been set again.
 *
 * <p>A draw is immutable, so it can be kept. Asking for the same one in each frame allocates
 * nothing.
 */
public final class Draw {

  enum Step {
    ENTRY,
    VERTICES,
    INDICES,
    RANGE,
    INSTANCES,
    BASE_VERTEX,
    INDIRECT
  }

  private final DrawCall call;
  private final DrawCache cache;

  /** That of the draw which the binder's method returned; this may be derived from that one. */
  private final DrawRequests.Request request;

  // How it was derived, by which it is found again.
  private final @Nullable Draw parent;
  private final Step step;
  private final @Nullable Object operand;
  private final int a;
  private final int b;
  private @Nullable Draw lastChild;

  Draw(RenderPipelines pipelines, DrawRequests requests) {
    call = new DrawCall(pipelines);
    cache = new DrawCache();
    request = requests.new Request();
    parent = null;
    step = Step.ENTRY;
    operand = null;
    a = 0;
    b = 0;
    call.device().allocations.watch(cache);
  }

  private Draw(Draw parent, Step step, @Nullable Object operand, int a, int b) {
    this.parent = parent;
    this.step = step;
    this.operand = operand;
    this.a = a;
    this.b = b;
    cache = parent.cache;
    request = step == Step.VERTICES ? parent.request.another() : parent.request;
    DrawCall from = parent.call;
    call =
        switch (step) {
          case ENTRY -> from;
          case VERTICES ->
              operand instanceof Vertices described
                  ? from.withAttributes(described.count, described.attributes)
                  : from.withVertices(view());
          case INDICES -> from.withIndices(view());
          case INDIRECT -> from.withIndirect(view(), a);
          case RANGE -> from.withRange(a, b);
          case INSTANCES -> from.withInstances(a, b);
          case BASE_VERTEX -> from.withBaseVertex(a);
        };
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
        Arguments.notNegative(from, "the first vertex"),
        Arguments.notNegative(vertices, "a count"));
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
        Arguments.notNegative(from, "the first instance"),
        Arguments.notNegative(instances, "a count"));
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

  /** Adds the next {@link GpuBuffer}, or all at once as {@link Vertices}. */
  Draw withVertices(Object vertices) {
    return derive(Step.VERTICES, requireNonNull(vertices, call.nextSlotName()), 0, 0);
  }

  /**
   * Notes that a binder's method is about to return it, if it has all its vertex buffers. Returns
   * false if it stands for earlier values, so that a new one must be made.
   */
  boolean request() {
    return !call.hasAllVertices() || request.make();
  }

  /** What to draw now. */
  DrawCall take() {
    request.checkUnambiguous();
    return call;
  }

  @SuppressWarnings("ReferenceEquality") // Operands have no other equality.
  boolean follows(Draw from, Step next, @Nullable Object buffer, int x, int y) {
    return parent == from
        && step == next
        && operand == buffer
        && a == x
        && b == y
        && !(step == Step.VERTICES && request.isRetired());
  }

  int hash() {
    return hash(parent, operand, a, b);
  }

  static int hash(@Nullable Draw from, @Nullable Object buffer, int x, int y) {
    int sum =
        ((System.identityHashCode(from) * 31 + System.identityHashCode(buffer)) * 31 + x) * 8191
            + y;
    return (sum * 0x9E3779B9) >>> 12;
  }

  /** Whether it will not be asked for again, as when one of its buffers is closed. */
  boolean isStale() {
    return request.isRetired()
        || (operand instanceof GpuBuffer<?> buffer && buffer.isClosed())
        || (operand instanceof Vertices described && described.isClosed())
        || (parent != null && parent.isStale());
  }

  private BufferView<?> view() {
    return ((GpuBuffer<?>) requireNonNull(operand)).view;
  }

  /** Finds or makes the draw one step on. */
  private Draw derive(Step next, @Nullable Object buffer, int x, int y) {
    Draw child = lastChild;
    if (child == null || !child.follows(this, next, buffer, x, y)) {
      child = cache.find(this, next, buffer, x, y);
      if (child == null) {
        try (var _ = call.device().lock()) {
          child = new Draw(this, next, buffer, x, y);
          cache.add(child);
        }
      }
      lastChild = child;
    }
    return child;
  }
}
