package dev.shadegrown.runtime.device;

import java.util.List;

/** Every cache of native objects that a device has, with its bound. */
public final class NativeCaches {
  /** A driver keeps some hundred KiB for each. */
  public final HandleCache pipelines = new HandleCache(256, 1024);

  public final HandleCache modules = new HandleCache(64, 64);
  public final HandleCache layouts = new HandleCache(1024, 1024);

  /** Direct3D 12 allows 2,048 at a time, and Vulkan promises 4,000. */
  public final HandleCache samplers = new HandleCache(512, 1024);

  public final HandleCache bindGroups;

  /** Each weighs as much as the bind groups that it keeps alive. */
  public final HandleCache bundles;

  private final List<HandleCache> all;

  NativeCaches(DeviceTraits traits) {
    // lavapipe maps memory for each bind group, and crashes when Linux refuses a process its
    // 65,531st mapping.
    int groups = traits.isSoftware() ? 16 << 10 : 64 << 10;
    int bundled = traits.isSoftware() ? groups : 1 << 20;
    bindGroups = new HandleCache(groups, groups);
    bundles = new HandleCache(bundled, bundled);
    all = List.of(bundles, bindGroups, pipelines, modules, layouts, samplers);
  }

  void trim() {
    for (int i = 0; i < all.size(); i++) {
      all.get(i).trim();
    }
  }

  void clear() {
    for (HandleCache cache : all) {
      cache.clear();
    }
  }
}
