package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.Enums.BufferBindingType;
import dev.shadegrown.runtime.wgpu.Enums.SamplerBindingType;
import dev.shadegrown.runtime.wgpu.Enums.StorageTextureAccess;
import dev.shadegrown.runtime.wgpu.Enums.TextureFormat;
import dev.shadegrown.runtime.wgpu.Enums.TextureSampleType;
import dev.shadegrown.runtime.wgpu.Enums.TextureViewDimension;

/** The C structs that make bind groups and their layouts. */
public final class BindingStructs {
  private BindingStructs() {}

  public static final class BindGroupDescriptor extends Struct<BindGroupDescriptor> {
    BindGroupDescriptor() {
      super(48);
    }

    public BindGroupDescriptor label(String value) {
      return putText(8, value);
    }

    public BindGroupDescriptor layout(long value) {
      return putLong(24, value);
    }

    public BindGroupEntry newEntries(int count) {
      return pointArray(40, BindGroupEntry.class, count);
    }
  }

  public static final class BindGroupEntry extends Struct<BindGroupEntry> {
    BindGroupEntry() {
      super(56);
    }

    public BindGroupEntry binding(int value) {
      return putInt(8, value);
    }

    public BindGroupEntry buffer(long value) {
      return putLong(16, value);
    }

    public BindGroupEntry offset(long value) {
      return putLong(24, value);
    }

    public BindGroupEntry size(long value) {
      return putLong(32, value);
    }

    public BindGroupEntry sampler(long value) {
      return putLong(40, value);
    }

    public BindGroupEntry textureView(long value) {
      return putLong(48, value);
    }
  }

  public static final class BindGroupLayoutDescriptor extends Struct<BindGroupLayoutDescriptor> {
    BindGroupLayoutDescriptor() {
      super(40);
    }

    public BindGroupLayoutDescriptor label(String value) {
      return putText(8, value);
    }

    public BindGroupLayoutEntry newEntries(int count) {
      return pointArray(32, BindGroupLayoutEntry.class, count);
    }
  }

  public static final class BindGroupLayoutEntry extends Struct<BindGroupLayoutEntry> {
    BindGroupLayoutEntry() {
      super(112);
    }

    public BindGroupLayoutEntry binding(int value) {
      return putInt(8, value);
    }

    public BindGroupLayoutEntry visibility(long value) {
      return putLong(16, value);
    }

    public BufferBindingLayout buffer() {
      return at(24, BufferBindingLayout.class);
    }

    public SamplerBindingLayout sampler() {
      return at(48, SamplerBindingLayout.class);
    }

    public TextureBindingLayout texture() {
      return at(64, TextureBindingLayout.class);
    }

    public StorageTextureBindingLayout storageTexture() {
      return at(88, StorageTextureBindingLayout.class);
    }
  }

  public static final class BufferBindingLayout extends Struct<BufferBindingLayout> {
    BufferBindingLayout() {
      super(24);
    }

    public BufferBindingLayout type(BufferBindingType value) {
      return putEnum(8, value);
    }

    public BufferBindingLayout hasDynamicOffset(boolean value) {
      return putBoolean(12, value);
    }

    public BufferBindingLayout minBindingSize(long value) {
      return putLong(16, value);
    }
  }

  public static final class SamplerBindingLayout extends Struct<SamplerBindingLayout> {
    SamplerBindingLayout() {
      super(16);
    }

    public SamplerBindingLayout type(SamplerBindingType value) {
      return putEnum(8, value);
    }
  }

  public static final class TextureBindingLayout extends Struct<TextureBindingLayout> {
    TextureBindingLayout() {
      super(24);
    }

    public TextureBindingLayout sampleType(TextureSampleType value) {
      return putEnum(8, value);
    }

    public TextureBindingLayout viewDimension(TextureViewDimension value) {
      return putEnum(12, value);
    }

    public TextureBindingLayout multisampled(boolean value) {
      return putBoolean(16, value);
    }
  }

  public static final class StorageTextureBindingLayout
      extends Struct<StorageTextureBindingLayout> {
    StorageTextureBindingLayout() {
      super(24);
    }

    public StorageTextureBindingLayout access(StorageTextureAccess value) {
      return putEnum(8, value);
    }

    public StorageTextureBindingLayout format(TextureFormat value) {
      return putEnum(12, value);
    }

    public StorageTextureBindingLayout viewDimension(TextureViewDimension value) {
      return putEnum(16, value);
    }
  }
}
