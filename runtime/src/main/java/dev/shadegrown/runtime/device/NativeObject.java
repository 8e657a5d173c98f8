package dev.shadegrown.runtime.device;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Something of wgpu's that cached objects, such as bind groups, may refer to. */
public abstract class NativeObject {
  private final Set<HandleCache.Entry> dependents = new HashSet<>(0);

  final void addDependent(HandleCache.Entry entry) {
    dependents.add(entry);
  }

  final void removeDependent(HandleCache.Entry entry) {
    dependents.remove(entry);
  }

  /** Releases the cached objects that would keep this one alive. */
  final void releaseDependents() {
    for (HandleCache.Entry entry : List.copyOf(dependents)) {
      entry.release();
    }
  }
}
