package dev.shadegrown.runtime;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.runtime.wgpu.Enums.TextureAspect;
import dev.shadegrown.runtime.wgpu.ResourceStructs.Extent3D;
import dev.shadegrown.runtime.wgpu.ResourceStructs.TexelCopyBufferInfo;
import dev.shadegrown.runtime.wgpu.ResourceStructs.TexelCopyTextureInfo;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** One checked region of a texture, and the ways in which its bytes come and go. */
final class TextureTransfer {
  private static final int ROW_ALIGNMENT = 256;
  private static final int NO_STRIDE = -1;

  /** Fills or empties rows of blocks, which are counted through all layers. */
  interface Rows {
    /** Several threads may call, each with other rows. They lie {@code stride} bytes apart. */
    void move(int first, int count, ByteBuffer bytes, int stride);
  }

  /** Moves some rows of blocks, all in one layer. */
  private interface Band {
    void move(int z, int row, int rows);
  }

  private final Context context;
  private final GpuTexture<?> texture;
  private final GpuFormat<?> format;
  private final Region region;
  private final int rowBytes;
  private final int paddedRow;
  private final int rows;

  TextureTransfer(GpuTexture<?> texture, Region region) {
    texture.check();
    this.texture = texture;
    this.region = region;
    context = texture.context;
    format = texture.format();
    if (!texture.memory.allows(Usage.TEXTURE_COPY_SRC)) {
      throw new IllegalArgumentException(
          texture + " cannot be read, written or copied; resolve or draw it into another");
    }
    checkAxis(region.x(), region.width(), texture.width(), format.blockWidth);
    checkAxis(region.y(), region.height(), texture.height(), format.blockHeight);
    checkAxis(region.z(), region.depth(), texture.depthOrLayers(), 1);
    if (!format.isColor()
        && (region.width() != texture.width() || region.height() != texture.height())) {
      throw new IllegalArgumentException(
          "depth and stencil are moved in whole layers, not as " + region);
    }
    rowBytes = Math.ceilDiv(region.width(), format.blockWidth) * format.blockBytes;
    paddedRow = (int) BufferMemory.roundUp(rowBytes, ROW_ALIGNMENT);
    rows = Math.ceilDiv(region.height(), format.blockHeight);
  }

  long bytes() {
    if (format.blockBytes == 0) {
      throw new IllegalArgumentException(
          "only the device knows the bytes of " + format + "; use depth32float");
    }
    return (long) rowBytes * rows * region.depth();
  }

  static int arrayLength(GpuTexture<?> texture, long length) {
    if (length > Integer.MAX_VALUE - 8) {
      throw new IllegalArgumentException(
          texture + " has more than an array holds; read its bytes by regions");
    }
    return (int) length;
  }

  void upload(MemorySegment source) {
    checkSize(source.byteSize());
    upload(copying(source, rowBytes, true), Workers.canReach(source));
  }

  /** With {@code shared}, other threads may help. */
  void upload(Rows source, boolean shared) {
    if (format.plain == TextureFormat.DEPTH32_FLOAT) {
      context.blits.draw(texture, region, source, shared);
      return;
    }
    Uploads uploads = context.uploads;
    forBands(
        (z, row, count) -> {
          int at = uploads.stage(count * paddedRow, ROW_ALIGNMENT);
          moveRows(source, shared, z * rows + row, count, uploads.segment().asByteBuffer(), at);
          long encoder = context.batch.encoder();
          record(encoder, uploads.seal(), at, paddedRow, z, row, count, true);
          texture.memory.written(false);
        });
    texture.memory.written(isEverything());
  }

  /** The target is on the heap, so any thread may fill it. */
  void download(Read<?> read, MemorySegment target) {
    download(read, copying(target, rowBytes, false));
  }

  void download(Read<?> read, Rows target) {
    Downloads downloads = context.downloads;
    read.from(texture.memory);
    forBands(
        (z, row, count) -> {
          downloads.makeRoom(count * paddedRow);
          long encoder = context.batch.encoder();
          int at = downloads.reserve(count * paddedRow, ROW_ALIGNMENT);
          downloads.expect(
              read,
              at,
              (bytes, offset) -> moveRows(target, true, z * rows + row, count, bytes, offset),
              false);
          record(encoder, downloads.page(), at, paddedRow, z, row, count, false);
        });
  }

  void copy(GpuBuffer<?> buffer, boolean toTexture) {
    buffer.allocation().check(context, "the buffer of this copy");
    checkSize(buffer.bytes());
    if (!format.isColor() && (toTexture || rowBytes != paddedRow)) {
      throw new IllegalArgumentException(
          "depth and stencil can only be copied out, and only in rows of 256 bytes");
    }
    buffer.data.fix("a copy with a texture");
    // Rows that are not a multiple of 256 bytes can only be copied one by one.
    int step = rowBytes == paddedRow ? rows : 1;
    for (int z = 0; z < region.depth(); z++) {
      for (int row = 0; row < rows; row += step) {
        context.batch.makeRoom(Batch.DRAW_COST);
        long offset = buffer.offset() + ((long) z * rows + row) * rowBytes;
        record(
            context.batch.encoder(),
            buffer.data.memory.handle,
            offset,
            step == 1 ? NO_STRIDE : rowBytes,
            z,
            row,
            step,
            toTexture);
      }
    }
    if (toTexture) {
      texture.memory.copiedFrom(buffer.data.memory, isEverything());
    } else {
      buffer.data.memory.copiedFrom(texture.memory, buffer.isOwner());
    }
  }

  void copyTo(TextureTransfer target) {
    if (target.format != format) {
      throw new IllegalArgumentException(
          "cannot copy " + format + " texels into " + target.texture);
    }
    if (texture.memory == target.texture.memory
        && texture.range.level() == target.texture.range.level()
        && (texture.memory.shape.isVolume()
            || Math.abs(layer(0) - target.layer(0)) < region.depth())) {
      throw new IllegalArgumentException(
          "a device cannot copy within one layer of one mip level; copy through a second texture");
    }
    if (!region.isEmpty()) {
      context.batch.makeRoom(Batch.COMMAND_COST);
      long encoder = context.batch.encoder();
      TexelCopyTextureInfo from =
          place(context.device.scratch.begin(TexelCopyTextureInfo.class), 0, 0);
      TexelCopyTextureInfo to =
          target.place(context.device.scratch.struct(TexelCopyTextureInfo.class), 0, 0);
      Wgpu.COMMAND_ENCODER_COPY_TEXTURE_TO_TEXTURE.call(
          encoder, from.address(), to.address(), extent(rows, region.depth()));
      target.texture.memory.copiedFrom(texture.memory, target.isEverything());
    }
  }

  private void forBands(Band band) {
    if (region.isEmpty()) {
      return;
    }
    int step = format.isColor() ? Math.max(1, StagingPool.CHUNK_BYTES / paddedRow) : rows;
    for (int z = 0; z < region.depth(); z++) {
      for (int row = 0; row < rows; row += step) {
        band.move(z, row, Math.min(step, rows - row));
      }
    }
  }

  private void moveRows(
      Rows host, boolean shared, int first, int count, ByteBuffer staging, int at) {
    Workers.Slice slice =
        (from, n) ->
            host.move(
                first + from,
                n,
                staging.slice(at + from * paddedRow, n * paddedRow).order(ByteOrder.LITTLE_ENDIAN),
                paddedRow);
    if (shared && count * rowBytes >= Workers.WORTHWHILE_BYTES) {
      new Workers.Job(slice).run(count, rowBytes);
    } else {
      slice.run(0, count);
    }
  }

  /** Rows that are copied as they are, from or to tightly packed bytes. */
  static Rows copying(MemorySegment host, int rowBytes, boolean upload) {
    return (first, count, bytes, stride) -> {
      MemorySegment padded = MemorySegment.ofBuffer(bytes);
      for (long row = 0; row < count; row++) {
        if (upload) {
          MemorySegment.copy(host, (first + row) * rowBytes, padded, row * stride, rowBytes);
        } else {
          MemorySegment.copy(padded, row * stride, host, (first + row) * rowBytes, rowBytes);
        }
      }
    };
  }

  private void record(
      long encoder,
      long buffer,
      long offset,
      long stride,
      int z,
      int row,
      int count,
      boolean toTexture) {
    TexelCopyBufferInfo linear =
        context.device.scratch.begin(TexelCopyBufferInfo.class).buffer(buffer);
    linear.layout().offset(offset).bytesPerRow((int) stride).rowsPerImage(NO_STRIDE);
    long place = place(context.device.scratch.struct(TexelCopyTextureInfo.class), z, row).address();
    if (toTexture) {
      Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_TEXTURE.call(
          encoder, linear.address(), place, extent(count, 1));
    } else {
      Wgpu.COMMAND_ENCODER_COPY_TEXTURE_TO_BUFFER.call(
          encoder, place, linear.address(), extent(count, 1));
    }
  }

  private TexelCopyTextureInfo place(TexelCopyTextureInfo info, int z, int row) {
    info.texture(texture.memory.handle).mipLevel(texture.range.level()).aspect(TextureAspect.ALL);
    info.origin().x(region.x()).y(region.y() + row * format.blockHeight).z(layer(z));
    return info;
  }

  private int layer(int z) {
    return texture.range.layer() + region.z() + z;
  }

  private long extent(int blockRows, int depth) {
    return context
        .device
        .scratch
        .struct(Extent3D.class)
        .width((int) BufferMemory.roundUp(region.width(), format.blockWidth))
        .height(blockRows * format.blockHeight)
        .depthOrArrayLayers(depth)
        .address();
  }

  private boolean isEverything() {
    return texture.isOwner() && region.equals(texture.whole());
  }

  private void checkSize(long given) {
    if (given != bytes()) {
      throw new IllegalArgumentException(
          region.width()
              + " x "
              + region.height()
              + " x "
              + region.depth()
              + " texels of "
              + format
              + " are "
              + bytes()
              + " bytes, not "
              + given);
    }
  }

  private void checkAxis(int start, int size, int limit, int block) {
    if ((long) start + size > limit) {
      throw new IndexOutOfBoundsException(region + " is not inside " + texture);
    }
    if (start % block != 0 || (size % block != 0 && start + size != limit)) {
      throw new IllegalArgumentException(region + " cuts through the blocks of " + format);
    }
  }
}
