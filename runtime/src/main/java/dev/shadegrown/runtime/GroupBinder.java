package dev.shadegrown.runtime;

/** The base of the class that the compiler generates for a {@code @BindGroup} record. */
public abstract class GroupBinder {
  final BoundGroup group;
  private final Context context;

  /** Starts a group with no resources. */
  protected GroupBinder(Gpu gpu, GroupCode code) {
    context = gpu.context;
    synchronized (context) {
      context.checkOpen();
      group = new BoundGroup(context.sharedGroup(code.current()));
    }
  }

  /** Sets a buffer, a texture or a sampler. */
  protected final void putResource(int slot, Object resource) {
    synchronized (context) {
      context.checkOpen();
      group.put(slot, resource);
    }
  }

  /** Picks the element that a binding with a dynamic offset shows. */
  protected final void putElement(int slot, int element) {
    synchronized (context) {
      group.pick(slot, element);
    }
  }
}
