package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.Role;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupDescriptor;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupEntry;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The resources that one group has at present, and the native bind group of them. */
final class BoundGroup {
  final GroupType type;

  /** By slot; null for a sampler and for a generated binding. */
  final @Nullable GpuResource[] resources;

  /** When a resource was last replaced. */
  long changedAt;

  private final long[] samplers;
  private final int[] elements;
  private final BindGroups.Key probe;
  private BindGroups.@Nullable Entry current;
  private @Nullable BufferMemory currentParams;

  BoundGroup(GroupType type) {
    this.type = type;
    int size = type.slots.length;
    resources = new GpuResource[size];
    samplers = new long[size];
    elements = new int[size];
    probe = new BindGroups.Key(new long[1 + 3 * size]);
  }

  BoundGroup copy() {
    BoundGroup copy = new BoundGroup(type);
    System.arraycopy(resources, 0, copy.resources, 0, resources.length);
    System.arraycopy(samplers, 0, copy.samplers, 0, samplers.length);
    System.arraycopy(elements, 0, copy.elements, 0, elements.length);
    return copy;
  }

  /** Puts a buffer, a texture or a sampler in a slot. */
  void put(int index, @Nullable Object value) {
    Slot slot = type.slots[index];
    if (value == null) {
      throw new NullPointerException(slot.name + " is null");
    }
    if (value instanceof GpuResource resource) {
      slot.accept(type.context, resource);
      if (resources[index] == resource) {
        return;
      }
      resources[index] = resource;
      elements[index] = 0;
    } else {
      samplers[index] = type.context.samplers.handle(value);
    }
    current = null;
    changedAt = type.context.tick();
  }

  /** Picks the element that a slot with a dynamic offset shows. */
  void pick(int index, int element) {
    int length = buffer(index).length();
    if (element < 0 || element >= length) {
      throw new IndexOutOfBoundsException(
          type.slots[index].name + " has no element " + element + "; its buffer has " + length);
    }
    elements[index] = element;
  }

  GpuBuffer<?> buffer(int index) {
    return (GpuBuffer<?>) requireNonNull(resources[index]);
  }

  /** Writes the dynamic offsets, in binding order, and returns how many there are. */
  int offsets(ByteBuffer into, int paramsOffset) {
    int count = 0;
    for (int i = 0; i < resources.length; i++) {
      Slot slot = type.slots[i];
      if (slot.dynamic) {
        into.putInt(
            4 * count++,
            resources[i] == null ? paramsOffset : elements[i] * buffer(i).data.codec.tailStride());
      }
    }
    return count;
  }

  /**
   * Throws if a resource is closed. Closing one releases its bind groups, so mostly this is free.
   */
  void checkOpen() {
    if (current == null || current.released) {
      for (int i = 0; i < resources.length; i++) {
        GpuResource resource = resources[i];
        if (resource != null) {
          resource.allocation().check(type.context, type.slots[i].name);
        }
      }
    }
  }

  /** The native bind group, with the parameters in {@code params}. */
  BindGroups.Entry resolve(BufferMemory params) {
    if (current == null || current.released || currentParams != params) {
      long[] words = probe.words;
      words[0] = type.handle;
      for (int i = 0; i < resources.length; i++) {
        Slot slot = type.slots[i];
        if (resources[i] instanceof GpuTexture<?> texture) {
          fill(
              words,
              i,
              slot.entry.storageFormat() == null
                  ? texture.sampledView()
                  : texture.singleLevelView(),
              0,
              0);
        } else if (resources[i] instanceof GpuBuffer<?> buffer) {
          fill(words, i, buffer.data.memory.handle, buffer.offset(), slot.boundSize(buffer));
        } else if (slot.entry.role() == Role.PARAMS) {
          fill(words, i, params.handle, 0, slot.minSize());
        } else if (slot.entry.role() == Role.FAULTS) {
          BufferMemory faults = type.context.faults.buffer();
          fill(words, i, faults.handle, 0, faults.bytes());
        } else {
          fill(words, i, samplers[i], 0, 0);
        }
      }
      BindGroups.Entry known = type.context.bindGroups.find(probe);
      current = known != null ? known : create(params);
      currentParams = params;
    }
    return current;
  }

  private static void fill(long[] words, int slot, long handle, long offset, long size) {
    words[1 + 3 * slot] = handle;
    words[2 + 3 * slot] = offset;
    words[3 + 3 * slot] = size;
  }

  private BindGroups.Entry create(BufferMemory params) {
    Context context = type.context;
    BindGroupDescriptor descriptor =
        context.device.scratch.begin(BindGroupDescriptor.class).label(type.name);
    descriptor.layout(type.handle);
    BindGroupEntry first = descriptor.newEntries(resources.length);
    List<Allocation> held = new ArrayList<>();
    for (int i = 0; i < resources.length; i++) {
      Slot slot = type.slots[i];
      GpuResource resource = resources[i];
      BindGroupEntry entry = first.element(i).binding(slot.entry.binding());
      long bound = probe.words[1 + 3 * i];
      if (slot.isBuffer()) {
        entry.buffer(bound).offset(probe.words[2 + 3 * i]).size(probe.words[3 + 3 * i]);
      } else if (resource == null) {
        entry.sampler(bound);
      } else {
        entry.textureView(bound);
      }
      if (resource != null) {
        held.add(resource.allocation());
      } else if (slot.entry.role() == Role.PARAMS) {
        held.add(params);
      }
    }
    long handle =
        context.device.create(Wgpu.DEVICE_CREATE_BIND_GROUP, descriptor, Wgpu.BIND_GROUP_RELEASE);
    return context.bindGroups.add(probe, handle, held);
  }
}
