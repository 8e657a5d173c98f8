package dev.shadegrown.runtime;

import dev.shadegrown.Texture;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import java.lang.foreign.MemorySegment;

/** Moves the JVM's textures to the device and back. */
final class HostTextures {
  private HostTextures() {}

  static GpuTexture<?> upload(Context context, Texture host, TextureDim dimension) {
    GpuTexture<?> texture =
        new TextureBuilder<>(context, GpuFormat.of(host.format()), host.mipLevels())
            .allocate(
                dimension, host.width(), host.height(), host.depthOrLayers(), host.sampleCount());
    try {
      if (host.sampleCount() > 1) {
        int rowBytes = host.width() * host.sampleCount() * host.format().bytesPerTexel();
        var rows = TextureTransfer.copying(MemorySegment.ofBuffer(host.bytes(0)), rowBytes, true);
        context.blits.draw(texture, texture.whole(), rows, true);
      } else {
        for (int level = 0; level < host.mipLevels(); level++) {
          texture.level(level).write(host.bytes(level));
        }
      }
    } catch (RuntimeException refused) {
      texture.close();
      throw refused;
    }
    return texture;
  }

  static void download(Read<?> read, GpuTexture<?> texture, Texture host) {
    new TextureTransfer(texture, texture.whole())
        .download(read, MemorySegment.ofBuffer(host.bytes(0)));
  }
}
