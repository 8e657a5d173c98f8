package dev.shadegrown.runtime.resource;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.runtime.Region;
import dev.shadegrown.runtime.device.Batch;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.transfer.CopyThreads;
import dev.shadegrown.runtime.transfer.Downloads;
import dev.shadegrown.runtime.transfer.Readback;
import dev.shadegrown.runtime.transfer.StagingPool;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.transfer.Uploads;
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
public final class TextureTransfer {
  private static final int ROW_ALIGNMENT = 256;
  private static final int NO_STRIDE = -1;

  /** Fills or empties rows of blocks, which are counted through all layers. */
  public interface Rows {
    /** Several threads may call, each with other rows. They lie {@code stride} bytes apart. */
    void move(int first, int count, ByteBuffer bytes, int stride);
  }

  /** Moves some rows of blocks, all in one layer. */
  private interface Band {
    void move(int z, int row, int rows);
  }

  private final Transfers transfers;
  private final LogicalDevice device;
  private final TextureView texture;
  private final FormatInfo format;
  private final Region region;
  private final int rowBytes;
  private final int paddedRow;
  private final int rows;

  public TextureTransfer(TextureView texture, Region region) {
    texture.check();
    this.texture = texture;
    this.region = region;
    transfers = texture.transfers;
    device = transfers.device;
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

  public long bytes() {
    if (format.blockBytes == 0) {
      throw new IllegalArgumentException(
          "only the device knows the bytes of " + format + "; use depth32float");
    }
    return (long) rowBytes * rows * region.depth();
  }

  public static int arrayLength(TextureView texture, long length) {
    if (length > Integer.MAX_VALUE - 8) {
      throw new IllegalArgumentException(
          texture + " has more than an array holds; read its bytes by regions");
    }
    return (int) length;
  }

  public void upload(MemorySegment source) {
    checkSize(source.byteSize());
    upload(copying(source, rowBytes, true), CopyThreads.canReach(source));
  }

  /** With {@code shared}, other threads may help. */
  public void upload(Rows source, boolean shared) {
    if (format.plain == TextureFormat.DEPTH32_FLOAT) {
      Blits.draw(texture, region, source, shared);
      return;
    }
    Uploads uploads = transfers.uploads;
    forBands(
        (z, row, count) -> {
          int at = uploads.stage(count * paddedRow, ROW_ALIGNMENT);
          moveRows(source, shared, z * rows + row, count, uploads.segment().asByteBuffer(), at);
          long encoder = device.batch.encoder();
          record(encoder, uploads.seal(), at, paddedRow, z, row, count, true);
          texture.memory.written(false);
        });
    texture.memory.written(isEverything());
  }

  /** The target is on the heap, so any thread may fill it. */
  public void download(Readback<?> read, MemorySegment target) {
    download(read, copying(target, rowBytes, false));
  }

  public void download(Readback<?> read, Rows target) {
    Downloads downloads = transfers.downloads;
    read.from(texture.memory);
    forBands(
        (z, row, count) -> {
          downloads.makeRoom(read, count * paddedRow);
          long encoder = device.batch.encoder();
          int at = downloads.reserve(count * paddedRow, ROW_ALIGNMENT);
          downloads.expect(
              read,
              at,
              (bytes, offset) -> moveRows(target, true, z * rows + row, count, bytes, offset));
          record(encoder, downloads.target(), at, paddedRow, z, row, count, false);
        });
  }

  public void copy(BufferView<?> buffer, boolean toTexture) {
    buffer.allocation().check(device, "the buffer of this copy");
    checkSize(buffer.bytes());
    if (!format.isColor() && (toTexture || rowBytes != paddedRow)) {
      throw new IllegalArgumentException(
          "depth and stencil can only be copied out, and only in rows of 256 bytes");
    }
    int unit = format.isColor() ? format.blockBytes : 4;
    if (buffer.offset() % unit != 0) {
      throw new IllegalArgumentException(
          "a copy with this texture must start at a multiple of "
              + unit
              + " bytes, and the slice starts at byte "
              + buffer.offset()
              + "; move the slice");
    }
    buffer.data.fix("a copy with a texture");
    // Rows that are not a multiple of 256 bytes can only be copied one by one.
    int step = rowBytes == paddedRow ? rows : 1;
    for (int z = 0; z < region.depth(); z++) {
      for (int row = 0; row < rows; row += step) {
        device.batch.makeRoom(Batch.DRAW_COST);
        long offset = buffer.offset() + ((long) z * rows + row) * rowBytes;
        record(
            device.batch.encoder(),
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
      texture.memory.derivedFrom(buffer.data.memory.lineage, isEverything());
    } else {
      buffer.data.memory.derivedFrom(texture.memory.lineage, buffer.isOwner());
    }
  }

  public void copyTo(TextureTransfer target) {
    if (target.format != format) {
      throw new IllegalArgumentException(
          "cannot copy "
              + format
              + " texels into "
              + target.texture
              + "; give both one format, or draw one into the other");
    }
    if (texture.memory == target.texture.memory
        && texture.range.level() == target.texture.range.level()
        && (texture.memory.shape.isVolume()
            || Math.abs(layer(0) - target.layer(0)) < region.depth())) {
      throw new IllegalArgumentException(
          "a device cannot copy within one layer of one mip level; copy through a second texture");
    }
    if (!isEmpty()) {
      device.batch.makeRoom(Batch.COMMAND_COST);
      long encoder = device.batch.encoder();
      TexelCopyTextureInfo from = place(device.scratch.begin(TexelCopyTextureInfo.class), 0, 0);
      TexelCopyTextureInfo to =
          target.place(device.scratch.struct(TexelCopyTextureInfo.class), 0, 0);
      Wgpu.COMMAND_ENCODER_COPY_TEXTURE_TO_TEXTURE.call(
          encoder, from.address(), to.address(), extent(rows, region.depth()));
      target.texture.memory.derivedFrom(texture.memory.lineage, target.isEverything());
    }
  }

  private void forBands(Band band) {
    if (isEmpty()) {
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
    CopyThreads.Slice slice =
        (from, n) ->
            host.move(
                first + from,
                n,
                staging.slice(at + from * paddedRow, n * paddedRow).order(ByteOrder.LITTLE_ENDIAN),
                paddedRow);
    if (shared && count * rowBytes >= CopyThreads.WORTHWHILE_BYTES) {
      new CopyThreads.Job(slice).run(count, rowBytes);
    } else {
      slice.run(0, count);
    }
  }

  /** Rows that are copied as they are, from or to tightly packed bytes. */
  public static Rows copying(MemorySegment host, int rowBytes, boolean upload) {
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
    TexelCopyBufferInfo linear = device.scratch.begin(TexelCopyBufferInfo.class).buffer(buffer);
    linear.layout().offset(offset).bytesPerRow((int) stride).rowsPerImage(NO_STRIDE);
    long place = place(device.scratch.struct(TexelCopyTextureInfo.class), z, row).address();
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
    return device
        .scratch
        .struct(Extent3D.class)
        .width((int) BufferMemory.roundUp(region.width(), format.blockWidth))
        .height(blockRows * format.blockHeight)
        .depthOrArrayLayers(depth)
        .address();
  }

  private boolean isEmpty() {
    return region.width() == 0 || region.height() == 0 || region.depth() == 0;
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
