package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.wgpu.Enums.CallbackMode;
import dev.shadegrown.runtime.wgpu.Enums.MapAsyncStatus;
import dev.shadegrown.runtime.wgpu.ResourceStructs.BufferMapCallbackInfo;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A buffer that the host maps, to feed or to receive copies. It tracks its own map state, because
 * wgpu aborts on a submit or a mapped range in the wrong one.
 */
public final class StagingBuffer {
  private static final int SUCCESS = MapAsyncStatus.SUCCESS.value();
  private static final int WAITING = 0;
  private static final int UPLOAD = Usage.BUFFER_MAP_WRITE | Usage.BUFFER_COPY_SRC;
  private static final int DOWNLOAD = Usage.BUFFER_MAP_READ | Usage.BUFFER_COPY_DST;

  /** The native buffer. */
  public final long handle;

  /** Its size in bytes. */
  public final int size;

  /** The submission after which it was last mapped. */
  public long submission;

  private final Device device;

  private final int userdata;
  private final MemorySegment callback;
  private boolean upload;
  private volatile int status;
  private MemorySegment segment = MemorySegment.NULL;
  private @Nullable ByteBuffer bytes;

  /** Creates one; for uploads it asks for a mapping at once. */
  public StagingBuffer(Device device, int size, boolean upload) {
    this(
        device,
        device.buffer(upload ? "upload" : "download", size, upload ? UPLOAD : DOWNLOAD, false),
        size);
    if (upload) {
      // Mapping at creation would hide the memory behind a second, temporary buffer.
      map(true);
    }
  }

  /** Tracks the mappings of a buffer that its caller owns. */
  public StagingBuffer(Device device, long handle, int size) {
    this.device = device;
    this.handle = handle;
    this.size = size;
    userdata = Callbacks.register((outcome, _, _) -> status = (int) outcome);
    callback =
        device
            .scratch
            .begin(BufferMapCallbackInfo.class)
            .mode(CallbackMode.ALLOW_SPONTANEOUS)
            .callback(Callbacks.MAP)
            .userdata(userdata)
            .copy();
  }

  /** Asks for a mapping, which a poll grants once the submitted work on the buffer is done. */
  public void map(boolean toWrite) {
    upload = toWrite;
    status = WAITING;
    Calls.mapAsync(handle, upload ? Usage.BUFFER_MAP_WRITE : Usage.BUFFER_MAP_READ, size, callback);
  }

  /** Whether its last mapping was for writing. */
  public boolean writable() {
    return upload;
  }

  /** Whether {@link #map} has been answered. */
  public boolean settled() {
    return status != WAITING;
  }

  /** The mapped bytes. */
  public ByteBuffer bytes() {
    if (status != SUCCESS || device.lost()) {
      device.check();
      throw new GpuException("the device could not map a staging buffer");
    }
    Wgpu range = upload ? Wgpu.BUFFER_GET_MAPPED_RANGE : Wgpu.BUFFER_GET_CONST_MAPPED_RANGE;
    long now = range.call(handle, 0, size);
    if (bytes == null || now != segment.address()) {
      bytes = Memory.at(now, size);
      segment = MemorySegment.ofBuffer(bytes);
    }
    return bytes;
  }

  /** What {@link #bytes} last returned, as a segment. */
  public MemorySegment segment() {
    return segment;
  }

  /** Hands the buffer back to the device, if it is mapped. */
  public void unmap() {
    if (status == SUCCESS) {
      Wgpu.BUFFER_UNMAP.call(handle);
    }
    status = WAITING;
  }

  /** Frees it. No request for a mapping may be outstanding. */
  public void release() {
    Wgpu.BUFFER_RELEASE.call(handle);
    forget();
  }

  /** Stops tracking it. */
  public void forget() {
    Callbacks.unregister(userdata);
  }
}
