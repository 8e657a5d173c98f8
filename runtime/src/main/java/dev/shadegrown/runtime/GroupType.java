package dev.shadegrown.runtime;

import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupLayoutDescriptor;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupLayoutEntry;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.List;
import java.util.Map;

/** The layout of one bind group on one device. wgpu treats equal layouts as one. */
final class GroupType {
  final Context context;
  final String name;
  final Slot[] slots;
  final long handle;

  GroupType(Context context, String name, List<BindEntry> entries, Map<String, Codec<?>> codecs) {
    this.context = context;
    this.name = name;
    slots = new Slot[entries.size()];
    BindGroupLayoutDescriptor descriptor =
        context.device.scratch.begin(BindGroupLayoutDescriptor.class).label(name);
    BindGroupLayoutEntry first = descriptor.newEntries(slots.length);

    for (int i = 0; i < slots.length; i++) {
      slots[i] = new Slot(name, entries.get(i), codecs);
      slots[i].describe(first.element(i));
    }
    handle =
        context.keep(
            Wgpu.DEVICE_CREATE_BIND_GROUP_LAYOUT, descriptor, Wgpu.BIND_GROUP_LAYOUT_RELEASE);
  }

  boolean matches(GroupType other) {
    boolean same = slots.length == other.slots.length;
    for (int i = 0; same && i < slots.length; i++) {
      same = slots[i].matches(other.slots[i]);
    }
    return same;
  }
}
