package dev.shadegrown.runtime.binding;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.device.NativeObject;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.BufferData;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.resource.ResourceView;
import dev.shadegrown.runtime.resource.Samplers;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupDescriptor;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupEntry;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The resources that one group has at present, and the native bind group of them. */
public final class BoundGroup {
  public final BindGroupLayout type;

  /** By slot; null for a sampler and for a generated binding. */
  public final @Nullable ResourceView[] resources;

  /** When a resource was last replaced. */
  long changedAt;

  private final @Nullable Object[] samplers;
  private final int[] elements;
  private final BindGroupKey probe;
  private HandleCache.@Nullable Entry current;
  private @Nullable BufferMemory currentParams;
  private @Nullable BoundGroup reduced;

  public BoundGroup(BindGroupLayout type) {
    this.type = type;
    int size = type.slots.length;
    resources = new ResourceView[size];
    samplers = new Object[size];
    elements = new int[size];
    probe = new BindGroupKey(new long[1 + 3 * size]);
  }

  BoundGroup copy() {
    BoundGroup copy = new BoundGroup(type);
    System.arraycopy(resources, 0, copy.resources, 0, resources.length);
    System.arraycopy(samplers, 0, copy.samplers, 0, samplers.length);
    System.arraycopy(elements, 0, copy.elements, 0, elements.length);
    return copy;
  }

  /** Puts its components in a group of another layout; throws if that does not take them. */
  void copyTo(BoundGroup other) {
    for (int i = 0; i < resources.length; i++) {
      Object value = resources[i] != null ? resources[i] : samplers[i];
      if (value != null) {
        other.put(i, value);
        other.elements[i] = elements[i];
      }
    }
  }

  /**
   * Puts a buffer's or a texture's view, or a sampler, in a slot; returns whether that is new. Null
   * stands for a texture's fallback.
   */
  public boolean put(int index, @Nullable Object given) {
    LayoutEntry slot = type.slots[index];
    if (given == null && slot.entry.fallback() == null) {
      throw new NullPointerException(slot.name + " is null");
    }
    Object value = given == null ? slot.placeholder(type.transfers) : given;
    if (value instanceof ResourceView resource) {
      slot.accept(type.device, resource);
      if (resource.equals(resources[index])) {
        return false;
      }
      resources[index] = resource;
      elements[index] = 0;
    } else if (Samplers.same(value, samplers[index])) {
      return false;
    } else {
      samplers[index] = value;
    }
    current = null;
    changedAt = type.device.tick();
    return true;
  }

  /** Writes a value into the slot's own buffer, which the first call makes. */
  @SuppressWarnings("unchecked") // The compiler made the codec for this value.
  public void putValue(int index, Object value) {
    LayoutEntry slot = type.slots[index];
    try {
      if (resources[index] instanceof BufferView<?> buffer) {
        ((BufferView<Object>) buffer).data.write(0, value);
      } else {
        put(index, BufferView.of(type.transfers, (Codec<Object>) slot.bufferCodec(), value));
      }
    } catch (RuntimeException refused) {
      throw Arguments.naming(slot.name, refused);
    }
  }

  /**
   * Returns this group with placeholders for the textures in some slots, or itself if there are
   * none. The result is reused by the next call.
   */
  @SuppressWarnings("ReferenceEquality") // It only needs to tell when they have been replaced.
  BoundGroup without(BitSet slots) {
    if (slots.isEmpty()) {
      return this;
    }
    if (reduced == null) {
      reduced = new BoundGroup(type);
    }
    for (int i = 0; i < resources.length; i++) {
      ResourceView resource =
          slots.get(i) ? type.slots[i].placeholder(type.transfers) : resources[i];
      if (reduced.resources[i] != resource || reduced.samplers[i] != samplers[i]) {
        reduced.resources[i] = resource;
        reduced.samplers[i] = samplers[i];
        reduced.current = null;
      }
      reduced.elements[i] = elements[i];
    }
    return reduced;
  }

  /** Picks the element that a slot with a dynamic offset shows; returns whether that is new. */
  public boolean pick(int index, int element) {
    int length = buffer(index).length();
    if (element < 0 || element >= length) {
      throw new IndexOutOfBoundsException(
          type.slots[index].name + " has no element " + element + "; its buffer has " + length);
    }
    boolean changed = elements[index] != element;
    elements[index] = element;
    return changed;
  }

  BufferView<?> buffer(int index) {
    return (BufferView<?>) requireNonNull(resources[index]);
  }

  /** Writes the dynamic offsets, in binding order, and returns how many there are. */
  public int offsets(ByteBuffer into, int paramsOffset) {
    int count = 0;
    for (int i = 0; i < resources.length; i++) {
      LayoutEntry slot = type.slots[i];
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
    if (current == null || current.isReleased()) {
      for (int i = 0; i < resources.length; i++) {
        ResourceView resource = resources[i];
        if (resource != null) {
          resource.allocation().check(type.device, type.slots[i].name);
        }
      }
    }
  }

  /** The native bind group, with the parameters in {@code params}. */
  public HandleCache.Entry resolve(BufferMemory params) {
    if (current == null || current.isReleased() || currentParams != params) {
      long[] words = probe.words;
      words[0] = type.id;
      for (int i = 0; i < resources.length; i++) {
        LayoutEntry slot = type.slots[i];
        if (resources[i] instanceof TextureView texture) {
          fill(
              words,
              i,
              slot.entry.storageFormat() == null
                  ? texture.sampledView()
                  : texture.singleLevelView(),
              0,
              0);
        } else if (resources[i] instanceof BufferView<?> buffer) {
          fill(
              words,
              i,
              buffer.data.memory.handle,
              slot.boundOffset(buffer),
              slot.boundSize(buffer));
        } else if (slot.entry.role() == Role.ROWS) {
          BufferData<?> data = buffer(type.ownerOf(i)).data;
          fill(words, i, data.memory.handle, data.tableOffset(), data.tableBytes());
        } else if (slot.entry.role() == Role.PARAMS) {
          fill(words, i, params.handle, 0, slot.minSize());
        } else if (slot.entry.role() == Role.FAULTS) {
          BufferMemory failures = type.transfers.failureReports.memory();
          fill(words, i, failures.handle, 0, failures.bytes());
        } else if (slot.entry.role() == Role.SCRATCH) {
          BufferMemory scratch = type.transfers.scratch.memory();
          fill(words, i, scratch.handle, 0, scratch.bytes());
        } else {
          fill(words, i, sampler(i).use(), 0, 0);
        }
      }
      HandleCache.Entry known = type.device.caches.bindGroups.find(probe);
      current = known != null ? known : create(params);
      currentParams = params;
    }
    return current;
  }

  private HandleCache.Entry sampler(int index) {
    return Samplers.resolve(type.device, requireNonNull(samplers[index]));
  }

  private static void fill(long[] words, int slot, long handle, long offset, long size) {
    words[1 + 3 * slot] = handle;
    words[2 + 3 * slot] = offset;
    words[3 + 3 * slot] = size;
  }

  private HandleCache.Entry create(BufferMemory params) {
    LogicalDevice device = type.device;
    long layout = type.handle();
    BindGroupDescriptor descriptor =
        device.scratch.begin(BindGroupDescriptor.class).label(type.name);
    descriptor.layout(layout);
    BindGroupEntry first = descriptor.newEntries(resources.length);
    List<NativeObject> held = new ArrayList<>();
    for (int i = 0; i < resources.length; i++) {
      LayoutEntry slot = type.slots[i];
      ResourceView resource = resources[i];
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
      } else if (slot.entry.role() == Role.SCRATCH) {
        held.add(type.transfers.scratch.memory());
      } else if (!slot.isBuffer()) {
        held.add(sampler(i));
      }
    }
    long handle =
        device.wgpu.create(Wgpu.DEVICE_CREATE_BIND_GROUP, descriptor, Wgpu.BIND_GROUP_RELEASE);
    return device.caches.bindGroups.add(
        new BindGroupKey(probe.words.clone()), handle, Wgpu.BIND_GROUP_RELEASE, 1, held);
  }
}
