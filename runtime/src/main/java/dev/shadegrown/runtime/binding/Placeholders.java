package dev.shadegrown.runtime.binding;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.resource.TextureMemory;
import dev.shadegrown.runtime.resource.TextureTransfer;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.transfer.Transfers;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Makes the textures of one texel that fill a slot whose own texture is left out. */
final class Placeholders {
  private Placeholders() {}

  static TextureView create(Transfers transfers, BindEntry entry) {
    TextureDim dimension = requireNonNull(entry.textureDim());
    int layers = dimension == TextureDim.CUBE || dimension == TextureDim.CUBE_ARRAY ? 6 : 1;
    var shape =
        new TextureMemory.Shape(dimension, 1, 1, layers, 1, dimension == TextureDim.D2_MS ? 4 : 1);
    TextureFormat format = format(entry);
    TextureView texture = TextureView.create(transfers, FormatInfo.of(format), shape);
    List<Integer> texel = entry.fallback();
    if (texel != null) {
      byte[] bytes = new byte[layers * format.bytesPerTexel()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = texel.get(i % texel.size()).byteValue();
      }
      new TextureTransfer(texture, texture.whole()).upload(MemorySegment.ofArray(bytes));
    }
    return texture;
  }

  private static TextureFormat format(BindEntry entry) {
    for (TextureFormat format : TextureFormat.values()) {
      if (format.spelling().equals(entry.storageFormat())) {
        return format;
      }
    }
    return switch (requireNonNull(entry.sampleType())) {
      case DEPTH -> TextureFormat.DEPTH16_UNORM;
      case SINT -> TextureFormat.RGBA8_SINT;
      case UINT -> TextureFormat.RGBA8_UINT;
      case FLOAT, UNFILTERABLE_FLOAT -> TextureFormat.RGBA8_UNORM;
    };
  }
}
