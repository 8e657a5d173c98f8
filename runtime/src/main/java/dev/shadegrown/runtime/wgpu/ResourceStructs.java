package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.Enums.AddressMode;
import dev.shadegrown.runtime.wgpu.Enums.CallbackMode;
import dev.shadegrown.runtime.wgpu.Enums.CompareFunction;
import dev.shadegrown.runtime.wgpu.Enums.FilterMode;
import dev.shadegrown.runtime.wgpu.Enums.MipmapFilterMode;
import dev.shadegrown.runtime.wgpu.Enums.QueryType;
import dev.shadegrown.runtime.wgpu.Enums.TextureAspect;
import dev.shadegrown.runtime.wgpu.Enums.TextureDimension;
import dev.shadegrown.runtime.wgpu.Enums.TextureFormat;
import dev.shadegrown.runtime.wgpu.Enums.TextureViewDimension;

/** The C structs that make buffers, textures, samplers and query sets, and copy texels. */
public final class ResourceStructs {
  private ResourceStructs() {}

  public static final class BufferDescriptor extends Struct<BufferDescriptor> {
    BufferDescriptor() {
      super(48);
    }

    public BufferDescriptor label(String value) {
      return putText(8, value);
    }

    public BufferDescriptor usage(long value) {
      return putLong(24, value);
    }

    public BufferDescriptor size(long value) {
      return putLong(32, value);
    }

    public BufferDescriptor mappedAtCreation(boolean value) {
      return putBoolean(40, value);
    }
  }

  public static final class BufferMapCallbackInfo extends Struct<BufferMapCallbackInfo> {
    BufferMapCallbackInfo() {
      super(40);
    }

    public BufferMapCallbackInfo mode(CallbackMode value) {
      return putEnum(8, value);
    }

    public BufferMapCallbackInfo callback(long value) {
      return putLong(16, value);
    }

    /** Sets both userdata; {@link Callbacks} says why. */
    public BufferMapCallbackInfo userdata(long value) {
      return putLong(24, value).putLong(32, value);
    }
  }

  public static final class TextureDescriptor extends Struct<TextureDescriptor> {
    TextureDescriptor() {
      super(80);
    }

    public TextureDescriptor label(String value) {
      return putText(8, value);
    }

    public TextureDescriptor usage(long value) {
      return putLong(24, value);
    }

    public TextureDescriptor dimension(TextureDimension value) {
      return putEnum(32, value);
    }

    public Extent3D size() {
      return at(36, Extent3D.class);
    }

    public TextureDescriptor format(TextureFormat value) {
      return putEnum(48, value);
    }

    public TextureDescriptor mipLevelCount(int value) {
      return putInt(52, value);
    }

    public TextureDescriptor sampleCount(int value) {
      return putInt(56, value);
    }
  }

  public static final class TextureViewDescriptor extends Struct<TextureViewDescriptor> {
    TextureViewDescriptor() {
      super(64);
    }

    public TextureViewDescriptor label(String value) {
      return putText(8, value);
    }

    public TextureViewDescriptor format(TextureFormat value) {
      return putEnum(24, value);
    }

    public TextureViewDescriptor dimension(TextureViewDimension value) {
      return putEnum(28, value);
    }

    public TextureViewDescriptor baseMipLevel(int value) {
      return putInt(32, value);
    }

    public TextureViewDescriptor mipLevelCount(int value) {
      return putInt(36, value);
    }

    public TextureViewDescriptor baseArrayLayer(int value) {
      return putInt(40, value);
    }

    public TextureViewDescriptor arrayLayerCount(int value) {
      return putInt(44, value);
    }

    public TextureViewDescriptor aspect(TextureAspect value) {
      return putEnum(48, value);
    }
  }

  public static final class SamplerDescriptor extends Struct<SamplerDescriptor> {
    SamplerDescriptor() {
      super(64);
    }

    public SamplerDescriptor label(String value) {
      return putText(8, value);
    }

    public SamplerDescriptor addressModeU(AddressMode value) {
      return putEnum(24, value);
    }

    public SamplerDescriptor addressModeV(AddressMode value) {
      return putEnum(28, value);
    }

    public SamplerDescriptor addressModeW(AddressMode value) {
      return putEnum(32, value);
    }

    public SamplerDescriptor magFilter(FilterMode value) {
      return putEnum(36, value);
    }

    public SamplerDescriptor minFilter(FilterMode value) {
      return putEnum(40, value);
    }

    public SamplerDescriptor mipmapFilter(MipmapFilterMode value) {
      return putEnum(44, value);
    }

    public SamplerDescriptor lodMinClamp(float value) {
      return putFloat(48, value);
    }

    public SamplerDescriptor lodMaxClamp(float value) {
      return putFloat(52, value);
    }

    public SamplerDescriptor compare(CompareFunction value) {
      return putEnum(56, value);
    }

    public SamplerDescriptor maxAnisotropy(int value) {
      return putShort(60, value);
    }
  }

  public static final class QuerySetDescriptor extends Struct<QuerySetDescriptor> {
    QuerySetDescriptor() {
      super(32);
    }

    public QuerySetDescriptor label(String value) {
      return putText(8, value);
    }

    public QuerySetDescriptor type(QueryType value) {
      return putEnum(24, value);
    }

    public QuerySetDescriptor count(int value) {
      return putInt(28, value);
    }
  }

  public static final class Extent3D extends Struct<Extent3D> {
    Extent3D() {
      super(12);
    }

    public Extent3D width(int value) {
      return putInt(0, value);
    }

    public Extent3D height(int value) {
      return putInt(4, value);
    }

    public Extent3D depthOrArrayLayers(int value) {
      return putInt(8, value);
    }
  }

  public static final class Origin3D extends Struct<Origin3D> {
    Origin3D() {
      super(12);
    }

    public Origin3D x(int value) {
      return putInt(0, value);
    }

    public Origin3D y(int value) {
      return putInt(4, value);
    }

    public Origin3D z(int value) {
      return putInt(8, value);
    }
  }

  public static final class TexelCopyBufferInfo extends Struct<TexelCopyBufferInfo> {
    TexelCopyBufferInfo() {
      super(24);
    }

    public TexelCopyBufferLayout layout() {
      return at(0, TexelCopyBufferLayout.class);
    }

    public TexelCopyBufferInfo buffer(long value) {
      return putLong(16, value);
    }
  }

  public static final class TexelCopyBufferLayout extends Struct<TexelCopyBufferLayout> {
    TexelCopyBufferLayout() {
      super(16);
    }

    public TexelCopyBufferLayout offset(long value) {
      return putLong(0, value);
    }

    public TexelCopyBufferLayout bytesPerRow(int value) {
      return putInt(8, value);
    }

    public TexelCopyBufferLayout rowsPerImage(int value) {
      return putInt(12, value);
    }
  }

  public static final class TexelCopyTextureInfo extends Struct<TexelCopyTextureInfo> {
    TexelCopyTextureInfo() {
      super(32);
    }

    public TexelCopyTextureInfo texture(long value) {
      return putLong(0, value);
    }

    public TexelCopyTextureInfo mipLevel(int value) {
      return putInt(8, value);
    }

    public Origin3D origin() {
      return at(12, Origin3D.class);
    }

    public TexelCopyTextureInfo aspect(TextureAspect value) {
      return putEnum(24, value);
    }
  }
}
