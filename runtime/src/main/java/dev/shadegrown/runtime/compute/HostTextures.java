package dev.shadegrown.runtime.compute;

import dev.shadegrown.Texture;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.resource.Blits;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.resource.TextureMemory;
import dev.shadegrown.runtime.resource.TextureTransfer;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.transfer.Readback;
import dev.shadegrown.runtime.transfer.Transfers;
import java.lang.foreign.MemorySegment;

/** Moves the JVM's textures to the device and back. */
final class HostTextures {
  private HostTextures() {}

  static TextureView upload(Transfers transfers, Texture host, TextureDim dimension) {
    var shape =
        new TextureMemory.Shape(
            dimension,
            host.width(),
            host.height(),
            host.depthOrLayers(),
            host.mipLevels(),
            host.sampleCount());
    TextureView texture = TextureView.create(transfers, FormatInfo.of(host.format()), shape);
    try {
      if (host.sampleCount() > 1) {
        int rowBytes = host.width() * host.sampleCount() * host.format().bytesPerTexel();
        var rows = TextureTransfer.copying(MemorySegment.ofBuffer(host.bytes(0)), rowBytes, true);
        Blits.draw(texture, texture.whole(), rows, true);
      } else {
        for (int level = 0; level < host.mipLevels(); level++) {
          TextureView mip = texture.level(level);
          new TextureTransfer(mip, mip.whole()).upload(MemorySegment.ofBuffer(host.bytes(level)));
        }
      }
    } catch (RuntimeException refused) {
      texture.memory.close();
      throw refused;
    }
    return texture;
  }

  static void download(Readback<?> read, TextureView texture, Texture host) {
    new TextureTransfer(texture, texture.whole())
        .download(read, MemorySegment.ofBuffer(host.bytes(0)));
  }
}
