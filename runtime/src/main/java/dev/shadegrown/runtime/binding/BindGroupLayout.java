package dev.shadegrown.runtime.binding;

import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupLayoutDescriptor;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupLayoutEntry;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.List;
import java.util.Map;

/** The layout of one bind group on one device. wgpu treats equal layouts as one. */
public final class BindGroupLayout {
  public final Transfers transfers;
  public final LogicalDevice device;
  public final String name;
  public final LayoutEntry[] slots;

  /** Whether one of its slots is the shader's parameters. */
  final boolean hasParams;

  /** Tells it from every other layout of the device, which a reused native address would not. */
  final long id;

  BindGroupLayout(
      Transfers transfers, String name, List<BindEntry> entries, Map<String, Codec<?>> codecs) {
    this.transfers = transfers;
    this.name = name;
    device = transfers.device;
    id = device.tick();
    slots = new LayoutEntry[entries.size()];
    boolean params = false;
    for (int i = 0; i < slots.length; i++) {
      slots[i] = new LayoutEntry(name, entries.get(i), codecs);
      params |= entries.get(i).role() == Role.PARAMS;
    }
    hasParams = params;
    // So that the call which binds a shader throws if the device refuses its layout.
    var _ = handle();
  }

  /** The native layout, which is good until the batch ends. */
  long handle() {
    HandleCache.Entry cached = device.caches.layouts.find(id);
    if (cached == null) {
      BindGroupLayoutDescriptor descriptor =
          device.scratch.begin(BindGroupLayoutDescriptor.class).label(name);
      BindGroupLayoutEntry first = descriptor.newEntries(slots.length);
      for (int i = 0; i < slots.length; i++) {
        slots[i].describe(first.element(i));
      }
      long handle =
          device.wgpu.create(
              Wgpu.DEVICE_CREATE_BIND_GROUP_LAYOUT, descriptor, Wgpu.BIND_GROUP_LAYOUT_RELEASE);
      cached = device.caches.layouts.add(id, handle, Wgpu.BIND_GROUP_LAYOUT_RELEASE);
    }
    return cached.use();
  }

  /** The slot of the array of arrays whose table another slot is. */
  int ownerOf(int table) {
    for (int i = 0; ; i++) {
      BindEntry.Rows rows = slots[i].entry.rows();
      if (rows != null && rows.binding() == slots[table].entry.binding()) {
        return i;
      }
    }
  }

  boolean matches(BindGroupLayout other) {
    boolean same = slots.length == other.slots.length;
    for (int i = 0; same && i < slots.length; i++) {
      same = slots[i].matches(other.slots[i]);
    }
    return same;
  }
}
