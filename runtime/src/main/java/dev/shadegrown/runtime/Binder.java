package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The base of the class that the compiler generates for a shader. A binder holds the present value
 * of each component; a dispatch or a draw takes them as they are then. It owns nothing on the
 * device, so it needs no closing. Threads that change one binder must take turns themselves.
 */
public abstract class Binder {
  private final Context context;
  private final Bindings bindings;
  private final DrawState state;
  private final int fragment;
  private final @Nullable Draw[] draws;

  /** The binders that share these bindings, by fragment entry and state. */
  private final Map<Integer, Map<DrawState, Binder>> variants;

  /** Starts a binder with no component set. */
  protected Binder(Gpu gpu, ShaderCode code) {
    context = gpu.context;
    synchronized (context) {
      context.checkOpen();
      bindings = new Bindings(context.program(code.current()));
    }
    state = DrawState.OPAQUE;
    fragment = RenderPipelines.ANY_FRAGMENT;
    draws = new Draw[code.reflection.entries().size()];
    variants = new HashMap<>();
  }

  /** Starts a binder that shares another's components, and draws otherwise. */
  protected Binder(Binder source, DrawState state, int fragment) {
    context = source.context;
    bindings = source.bindings;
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
    runEntry(bindings.program.computeEntry(requireNonNull(entry, "entry"), true), x, y, z);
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
    bindings.params.putInt(offset, value);
  }

  /** Sets a member of the parameters, at its offset. */
  protected final void putLong(int offset, long value) {
    bindings.params.putLong(offset, value);
  }

  /** Sets a member of the parameters, by its position. */
  protected final void putValue(int member, Object value) {
    bindings.putValue(member, value);
  }

  /** Sets an override, by its position. */
  protected final void putConstant(int override, Object value) {
    synchronized (context) {
      bindings.putConstant(override, value);
    }
  }

  /** Sets a buffer, a texture or a sampler. */
  protected final void putResource(int group, int slot, Object resource) {
    synchronized (context) {
      context.checkOpen();
      bindings.groups[group].put(slot, resource);
    }
  }

  /** Picks the element that a binding with a dynamic offset shows. */
  protected final void putElement(int group, int slot, int element) {
    synchronized (context) {
      bindings.groups[group].pick(slot, element);
    }
  }

  /** Sets a shared group. */
  protected final void putGroup(int group, GroupBinder shared) {
    synchronized (context) {
      bindings.putGroup(group, requireNonNull(shared, bindings.program.groups[group].name).group);
    }
  }

  /** Throws unless the resources may be bound together. */
  protected final void verifyBindings() {
    synchronized (context) {
      bindings.verify();
    }
  }

  /** Runs a compute entry: over items if it has an {@code @Index}, else over workgroups. */
  protected final void runEntry(int entry, int x, int y, int z) {
    synchronized (context) {
      context.compute.run(bindings, bindings.program.kernel(entry), x, y, z);
    }
  }

  /** Runs a compute entry over the workgroups that a buffer counts. */
  protected final void runEntry(int entry, GpuBuffer<?> counts, int element) {
    synchronized (context) {
      context.compute.runIndirect(bindings, bindings.program.kernel(entry), counts, element);
    }
  }

  /**
   * Returns a draw of a vertex entry with no buffer yet, or of a fragment entry over the whole
   * target.
   */
  protected final Draw drawEntry(int entry) {
    Draw draw = draws[entry];
    if (draw == null) {
      synchronized (context) {
        draw = new Draw(new RenderPipelines(bindings, entry, fragment, state));
        draws[entry] = draw;
      }
    }
    return draw;
  }

  /** Returns a draw with its next vertex buffer. */
  protected static Draw drawWith(Draw draw, GpuBuffer<?> vertices) {
    return draw.withVertices(vertices);
  }

  private Binder variant(DrawState newState, int newFragment) {
    synchronized (context) {
      Map<DrawState, Binder> byState = variants.computeIfAbsent(newFragment, _ -> new HashMap<>());
      Binder variant = byState.get(newState);
      if (variant == null) {
        variant = newVariant(newState, newFragment);
        byState.put(newState, variant);
      }
      return variant;
    }
  }
}
