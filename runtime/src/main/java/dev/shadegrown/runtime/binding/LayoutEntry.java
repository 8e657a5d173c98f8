package dev.shadegrown.runtime.binding;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.BindEntry.ResourceKind;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.resource.ResourceView;
import dev.shadegrown.runtime.resource.TextureMemory;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.transfer.NestedCodec;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupLayoutEntry;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.Enums.BufferBindingType;
import dev.shadegrown.runtime.wgpu.Enums.SamplerBindingType;
import dev.shadegrown.runtime.wgpu.Enums.StorageTextureAccess;
import dev.shadegrown.runtime.wgpu.Enums.TextureSampleType;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.NativeEnum;
import dev.shadegrown.runtime.wgpu.Usage;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/** One binding of a group: its native layout, and what it accepts. */
public final class LayoutEntry {
  public final BindEntry entry;

  /** As messages name it: {@code Saxpy.y}. */
  public final String name;

  public final boolean writable;
  final boolean dynamic;

  /** The layout of the component's own value, for a buffer of the user's. */
  public final @Nullable Codec<?> valueCodec;

  /** The layout of the {@link BufferView} that it takes. */
  private final @Nullable Codec<?> bufferCodec;

  /** The length that an array must have, or -1. */
  private final int fixedLength;

  private @Nullable TextureView placeholder;

  LayoutEntry(String owner, BindEntry entry, Map<String, Codec<?>> codecs) {
    Codec<?> codec = codecs.get(entry.name());
    if (entry.rows() != null && codec instanceof ArrayCodec<?> row) {
      codec = NestedCodec.of(row, entry.rows().depth());
    }
    this.entry = entry;
    name = owner + '.' + (entry.javaName() == null ? entry.name() : entry.javaName());
    writable = isWritable(entry);
    dynamic = entry.hasDynamicOffset() || entry.role() == Role.PARAMS;
    valueCodec = codec;
    if (codec == null) {
      bufferCodec = null;
    } else if (entry.hasDynamicOffset()) {
      bufferCodec = codecs.get(entry.name().concat("[]"));
    } else {
      boolean atomic =
          codec.type() == AtomicInteger.class || codec.type() == AtomicIntegerArray.class;
      bufferCodec = atomic ? Codecs.of(int[].class) : codec.anyLength();
    }
    fixedLength =
        codec != null
                && !dynamic
                && codec.tailStride() == 0
                && bufferCodec instanceof ArrayCodec<?> array
            ? codec.size() / array.elementStride()
            : -1;
  }

  /** Whether some entry of the shader may write a binding. */
  public static boolean isWritable(BindEntry entry) {
    return entry.access() == BindEntry.BufferAccess.READ_WRITE
        || (entry.storageAccess() != null
            && entry.storageAccess() != BindEntry.StorageAccess.READ_ONLY);
  }

  public boolean isBuffer() {
    return entry.resourceKind() == ResourceKind.UNIFORM_BUFFER
        || entry.resourceKind() == ResourceKind.STORAGE_BUFFER;
  }

  /** Whether a bind group made for the other slot fits this one. */
  boolean matches(LayoutEntry other) {
    BindEntry that = other.entry;
    return entry.binding() == that.binding()
        && entry.resourceKind() == that.resourceKind()
        && entry.layoutStages().equals(that.layoutStages())
        && entry.access() == that.access()
        && entry.textureDim() == that.textureDim()
        && entry.sampleType() == that.sampleType()
        && entry.samplerType() == that.samplerType()
        && entry.storageAccess() == that.storageAccess()
        && Objects.equals(entry.storageFormat(), that.storageFormat())
        && Objects.equals(entry.minBindingSize(), that.minBindingSize())
        && Objects.equals(entry.rows(), that.rows())
        && dynamic == other.dynamic;
  }

  /** WebGPU's bits of the stages that see a binding. */
  static int visibility(BindEntry entry) {
    int visibility = 0;
    for (Stage stage : entry.layoutStages()) {
      visibility |=
          switch (stage) {
            case VERTEX -> 1;
            case FRAGMENT -> 2;
            case COMPUTE -> 4;
          };
    }
    return visibility;
  }

  /** Fills a {@code BindGroupLayoutEntry}. */
  void describe(BindGroupLayoutEntry layout) {
    layout.binding(entry.binding()).visibility(visibility(entry));
    TextureDim dim = entry.textureDim();

    switch (entry.resourceKind()) {
      case UNIFORM_BUFFER, STORAGE_BUFFER ->
          layout
              .buffer()
              .type(
                  entry.access() == null
                      ? BufferBindingType.UNIFORM
                      : writable ? BufferBindingType.STORAGE : BufferBindingType.READ_ONLY_STORAGE)
              .hasDynamicOffset(dynamic)
              .minBindingSize(minSize());
      case SAMPLER ->
          layout
              .sampler()
              .type(
                  NativeEnum.matching(
                      SamplerBindingType.class, requireNonNull(entry.samplerType())));
      case TEXTURE ->
          layout
              .texture()
              .sampleType(
                  NativeEnum.matching(TextureSampleType.class, requireNonNull(entry.sampleType())))
              .viewDimension(TextureMemory.viewDimension(requireNonNull(dim)))
              .multisampled(dim == TextureDim.D2_MS);
      case STORAGE_TEXTURE ->
          layout
              .storageTexture()
              .access(
                  NativeEnum.matching(
                      StorageTextureAccess.class, requireNonNull(entry.storageAccess())))
              .format(
                  NativeEnum.matching(
                      Enums.TextureFormat.class, requireNonNull(entry.storageFormat())))
              .viewDimension(TextureMemory.viewDimension(requireNonNull(dim)));
      case EXTERNAL_TEXTURE ->
          throw new UnsupportedOperationException(
              name + " is a video frame, which only browsers have");
    }
  }

  /** A texture of one texel that fits this slot, in the fallback's colour if there is one. */
  TextureView placeholder(Transfers transfers) {
    if (placeholder == null) {
      placeholder = Placeholders.create(transfers, entry);
    }
    return placeholder;
  }

  int minSize() {
    return requireNonNull(entry.minBindingSize());
  }

  public Codec<?> bufferCodec() {
    return requireNonNull(bufferCodec);
  }

  /** The length of the buffer that holds the component's own value. */
  @SuppressWarnings("unchecked") // The compiler made the codec for this component.
  public int bufferLength(Object value) {
    if (dynamic) {
      return 1;
    }
    return fixedLength >= 0
        ? fixedLength
        : ((Codec<Object>) requireNonNull(valueCodec)).tailLength(value);
  }

  /** Whether it is an array of any length in storage, whose slices may start anywhere. */
  private boolean isOpenArray() {
    return !dynamic && fixedLength < 0 && entry.access() != null;
  }

  /** How many elements, or rows, the binding shows before those of the buffer. */
  int skipped(BufferView<?> buffer) {
    if (entry.rows() != null) {
      return (int) buffer.first();
    }
    return isOpenArray() ? buffer.sinceAligned() : 0;
  }

  long boundOffset(BufferView<?> buffer) {
    return entry.rows() != null
        ? 0
        : buffer.offset() - (long) skipped(buffer) * buffer.data.codec.tailStride();
  }

  /** The bytes of a buffer that the shader sees. */
  long boundSize(BufferView<?> buffer) {
    return dynamic || entry.access() == null
        ? minSize()
        : Math.max(
            minSize(),
            BufferMemory.roundUp(buffer.offset() - boundOffset(buffer) + buffer.bytes(), 4));
  }

  /** Throws if the padding that a binding needs would count as elements of the buffer's array. */
  void checkMeasurable(BufferView<?> buffer) {
    Codec<?> codec = buffer.data.codec;
    if (isOpenArray() && codec.tailStride() > 0 && !entry.stages().isEmpty()) {
      long seen = (boundSize(buffer) - codec.size()) / codec.tailStride();
      if (seen != buffer.length()) {
        throw new IllegalArgumentException(
            name
                + " has "
                + buffer.length()
                + " elements, but with the padding that WebGPU needs, arrayLength would give "
                + seen
                + "; give it that many");
      }
    }
  }

  /** Throws unless the resource can be bound here. */
  void accept(LogicalDevice device, ResourceView resource) {
    resource.allocation().check(device, name);
    if (resource instanceof BufferView<?> buffer) {
      acceptBuffer(device, buffer);
    } else {
      acceptTexture(device, (TextureView) resource);
    }
  }

  private void acceptBuffer(LogicalDevice device, BufferView<?> buffer) {
    if (bufferCodec == null) {
      throw new IllegalArgumentException(name + " takes no buffer");
    }
    if (fixedLength >= 0 && buffer.length() != fixedLength) {
      throw new IllegalArgumentException(
          name + " takes a buffer of length " + fixedLength + ", not " + buffer.length());
    }
    if (dynamic && buffer.length() == 0) {
      throw new IllegalArgumentException(name + " picks one element of its buffer, which is empty");
    }
    buffer.serve(device, bufferCodec, name);
    if (!isOpenArray() && buffer.sinceAligned() != 0) {
      throw buffer.misaligned(name + ", whose size is fixed,");
    }
    if (writable && entry.rows() != null && buffer.data.sharedRows != null) {
      throw new IllegalArgumentException(
          name
              + " is written, and its "
              + buffer.data.sharedRows
              + " were one Java array when the buffer was made; give each row its own");
    }
    Limit limit =
        entry.access() == null
            ? Limit.MAX_UNIFORM_BUFFER_BINDING_SIZE
            : Limit.MAX_STORAGE_BUFFER_BINDING_SIZE;
    if (boundSize(buffer) > device.limit(limit)) {
      throw new IllegalArgumentException(
          name
              + " is "
              + boundSize(buffer)
              + " bytes, over this device's "
              + limit
              + ", "
              + device.limit(limit)
              + "; run it on slices, or on shorter arrays");
    }
    if (dynamic && buffer.bytes() > 1L << 32) {
      throw new IllegalArgumentException(
          name + " is over the 4 GiB that a dynamic offset reaches; bind a slice");
    }
  }

  private void acceptTexture(LogicalDevice device, TextureView texture) {
    if (texture.range.dimension() != entry.textureDim()) {
      throw new IllegalArgumentException(
          name + " takes a " + entry.textureDim() + " texture, not " + texture);
    }
    FormatInfo format = texture.format();
    if (entry.storageFormat() != null) {
      if (!format.toString().equals(entry.storageFormat())) {
        throw new IllegalArgumentException(
            name + " takes the format " + entry.storageFormat() + ", not " + format);
      }
      if (!texture.memory.allows(Usage.TEXTURE_STORAGE_BINDING)) {
        throw new IllegalArgumentException(
            name + " is a storage texture, which " + texture + " cannot be on this device");
      }
      return;
    }
    BindEntry.SampleType wanted = requireNonNull(entry.sampleType());
    if (!format.samplesAs(wanted, device.features)
        || !texture.memory.allows(Usage.TEXTURE_TEXTURE_BINDING)) {
      throw new IllegalArgumentException(
          wanted == BindEntry.SampleType.FLOAT
                  && format.samplesAs(BindEntry.SampleType.UNFILTERABLE_FLOAT, device.features)
              ? name
                  + " is filtered, which the format "
                  + format
                  + " does not allow; use a NonFilteringSampler,"
                  + " a 16-bit float format, or a device with float32-filterable"
              : name
                  + " takes a texture of "
                  + wanted
                  + " texels, which "
                  + texture
                  + " cannot give");
    }
  }
}
