package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.BoundGroup;
import dev.shadegrown.runtime.compute.Dispatcher;
import dev.shadegrown.runtime.compute.Kernel;
import dev.shadegrown.runtime.compute.Kernels;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.device.LruMap;
import dev.shadegrown.runtime.render.RenderPipelines;
import dev.shadegrown.runtime.shader.LiveCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The base of the class that the compiler generates for a shader. A binder holds the present value
 * of each component; a dispatch or a draw takes them as they are then. It owns nothing on the
 * device, so it needs no closing. Threads that change one binder must take turns themselves.
 */
public abstract class Binder {
  private static final int MAX_STATES = 256;

  private final LogicalDevice device;
  private final Dispatcher dispatcher;
  private final Bindings bindings;
  private final Kernels kernels;
  private final DrawRequests requests;
  private final DrawState state;
  private final int fragment;
  private final @Nullable Draw[] draws;

  /** The binders that share these bindings, by fragment entry and state. */
  private final Map<Integer, Map<DrawState, Binder>> variants;

  /** Starts a binder with no component set. */
  protected Binder(Gpu gpu, ShaderCode code) {
    device = gpu.device;
    dispatcher = gpu.dispatcher;
    requests = new DrawRequests(gpu.renderer);
    try (var _ = device.lock()) {
      device.checkOpen();
      bindings = new Bindings(gpu.programs.of(code.current()));
      kernels = dispatcher.kernelsOf(bindings.program);
    }
    state = DrawState.OPAQUE;
    fragment = RenderPipelines.ANY_FRAGMENT;
    draws = new Draw[bindings.program.code.reflection.entries().size()];
    variants = new HashMap<>();
  }

  /** Starts a binder that shares another's components, and draws otherwise. */
  protected Binder(Binder source, DrawState state, int fragment) {
    device = source.device;
    dispatcher = source.dispatcher;
    bindings = source.bindings;
    kernels = source.kernels;
    requests = source.requests;
    variants = source.variants;
    draws = new Draw[source.draws.length];
    this.state = state;
    this.fragment = fragment;
  }

  /**
   * Runs the compute entry with this name: for so many items if it has an {@code @Index}, else for
   * so many workgroups.
   */
  public final void dispatch(String entry, int x, int y, int z) {
    runEntry(kernels.find(requireNonNull(entry, "entry"), true), x, y, z);
  }

  /** Makes a binder of the same class through {@link #Binder(Binder, DrawState, int)}. */
  protected Binder newVariant(DrawState newState, int newFragment) {
    throw new UnsupportedOperationException(bindings.program.name + " has no entry that draws");
  }

  /** Returns the binder that shares this one's components, with another state. */
  protected final Binder variantWith(DrawState newState) {
    return variant(requireNonNull(newState, "state"), fragment);
  }

  /**
   * Returns the binder that shares this one's components, with this fragment entry, or -1: none.
   */
  protected final Binder variantWith(int newFragment) {
    return variant(state, newFragment);
  }

  /** Sets a member of the parameters, at its offset. */
  protected final void putFloat(int offset, float value) {
    putInt(offset, Float.floatToRawIntBits(value));
  }

  /** Sets a member of the parameters, at its offset. */
  protected final void putInt(int offset, int value) {
    if (requests.isWatching()) {
      requests.set(paramAt(offset), bindings.params.getInt(offset) != value);
    }
    bindings.params.putInt(offset, value);
  }

  /** Sets a member of the parameters, at its offset. */
  protected final void putLong(int offset, long value) {
    if (requests.isWatching()) {
      requests.set(paramAt(offset), bindings.params.getLong(offset) != value);
    }
    bindings.params.putLong(offset, value);
  }

  /** Sets a member of the parameters, by its position. */
  protected final void putValue(int member, Object value) {
    if (requests.isWatching()) {
      requests.set(
          paramAt(bindings.program.params.get(member).offset()),
          bindings.replaceValue(member, value));
    } else {
      bindings.putValue(member, value);
    }
  }

  /** Sets an override, by its position. */
  protected final void putConstant(int override, Object value) {
    try (var _ = device.lock()) {
      List<Double> before = bindings.constants;
      bindings.putConstant(override, value);
      String name = bindings.program.code.reflection.overrides().get(override).javaName();
      noteSet(requireNonNull(name), !before.equals(bindings.constants));
    }
  }

  /** Sets a buffer, a texture or a sampler. */
  protected final void putResource(int group, int slot, Object resource) {
    try (var _ = device.lock()) {
      device.checkOpen();
      BoundGroup bound = bindings.groups[group];
      noteSet(bound.type.slots[slot].name, bound.put(slot, GpuResource.unwrap(resource)));
    }
  }

  /** Picks the element that a binding with a dynamic offset shows. */
  protected final void putElement(int group, int slot, int element) {
    try (var _ = device.lock()) {
      BoundGroup bound = bindings.groups[group];
      noteSet(bound.type.slots[slot].name, bound.pick(slot, element));
    }
  }

  /** Sets a shared group. */
  protected final void putGroup(int group, GroupBinder shared) {
    try (var _ = device.lock()) {
      String name = bindings.program.groups[group].name;
      BoundGroup before = bindings.groups[group];
      bindings.putGroup(group, requireNonNull(shared, name).group);
      noteSet(name, !before.equals(shared.group));
    }
  }

  /** Throws unless the resources may be bound together. */
  protected final void verifyBindings() {
    try (var _ = device.lock()) {
      bindings.verify();
    }
  }

  /** Runs a compute entry: over items if it has an {@code @Index}, else over workgroups. */
  protected final void runEntry(int entry, int x, int y, int z) {
    try (var _ = device.lock()) {
      dispatcher.run(bindings, kernel(entry), x, y, z);
    }
  }

  /** Runs a compute entry over the workgroups that a buffer counts. */
  protected final void runEntry(int entry, GpuBuffer<?> counts, int element) {
    try (var _ = device.lock()) {
      dispatcher.runIndirect(bindings, kernel(entry), counts.view, element);
    }
  }

  /**
   * Returns a draw of a vertex entry with no buffer yet, or of a fragment entry over the whole
   * target.
   */
  protected final Draw drawEntry(int entry) {
    Draw draw = draws[entry];
    while (draw == null || !draw.request()) {
      try (var _ = device.lock()) {
        draw = new Draw(new RenderPipelines(bindings, entry, fragment, state.state()), requests);
        draws[entry] = draw;
      }
    }
    return draw;
  }

  /** Returns a draw with its next {@link GpuBuffer} of vertices, or with {@link Vertices}. */
  protected static Draw drawWith(Draw draw, Object vertices) {
    Draw next;
    do {
      next = draw.withVertices(vertices);
    } while (!next.request());
    return next;
  }

  private Kernel kernel(int entry) {
    if (LiveCode.ON) {
      bindings.followEdits();
      return dispatcher.kernelsOf(bindings.program).get(entry);
    }
    return kernels.get(entry);
  }

  private void noteSet(String component, boolean changed) {
    if (requests.isWatching()) {
      requests.set(component, changed);
    }
  }

  private String paramAt(int offset) {
    int member = 0;
    while (bindings.program.params.get(member).offset() != offset) {
      member++;
    }
    return requireNonNull(bindings.program.params.get(member).javaName());
  }

  private Binder variant(DrawState newState, int newFragment) {
    try (var _ = device.lock()) {
      Map<DrawState, Binder> byState =
          variants.computeIfAbsent(newFragment, _ -> new LruMap<>(MAX_STATES));
      Binder variant = byState.get(newState);
      if (variant == null) {
        variant = newVariant(newState, newFragment);
        byState.put(newState, variant);
      }
      return variant;
    }
  }
}
