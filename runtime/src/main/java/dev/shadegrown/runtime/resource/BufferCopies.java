package dev.shadegrown.runtime.resource;

import dev.shadegrown.runtime.device.Batch;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.NestedCodec;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.foreign.MemorySegment;

/** Copies and clears buffers on the device, which works in whole words. */
public final class BufferCopies {
  private BufferCopies() {}

  /** Copies elements that are known to be in range, or all of one value. */
  public static <T> void copy(
      BufferView<T> source, int from, BufferView<T> target, int to, int count) {
    LogicalDevice device = source.data.transfers.device;
    BufferData<T> in = source.data;
    BufferData<T> out = target.data;
    out.memory.check(device, "the target buffer");
    if (out.memory == in.memory) {
      throw new IllegalArgumentException(
          "a device cannot copy within one buffer; copy through a second one");
    }
    if (!in.codec.equals(out.codec)) {
      // Only the layout of rows of any length suits both arrays of arrays.
      boolean outLeads =
          out.codec instanceof NestedCodec || (out.isFixed() && !(in.codec instanceof NestedCodec));
      BufferData<T> follower = outLeads ? in : out;
      follower.adopt(follower == in ? out.codec : in.codec, "the other buffer of this copy");
    }
    long first = source.first() + from;
    if (in.codec instanceof NestedCodec || out.codec instanceof NestedCodec) {
      out.shape().requireSame((int) target.first() + to, in.shape(), (int) first, count);
    }
    long start = in.offsetOf(first);
    long destination = out.offsetOf(target.first() + to);
    long size = in.codec.size() + in.offsetOf(first + count) - start;
    boolean toTheEnd = destination + size == out.bytes();
    if (size == 0) {
      return;
    }
    if ((start | destination) % 4 != 0 || (size % 4 != 0 && !toTheEnd)) {
      throw new IllegalArgumentException(
          "a device copies whole 4-byte words, not "
              + size
              + " bytes from byte "
              + start
              + " to byte "
              + destination
              + "; widen the range, or read and write it");
    }
    device.batch.makeRoom(Batch.COMMAND_COST);
    Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(
        device.batch.encoder(),
        in.memory.handle,
        start,
        out.memory.handle,
        destination,
        BufferMemory.roundUp(size, 4));
    out.memory.derivedFrom(in.memory.lineage, destination == 0 && toTheEnd);
  }

  public static void clear(BufferView<?> buffer) {
    BufferData<?> data = buffer.data;
    long offset = buffer.offset();
    long bytes = buffer.bytes();
    long words =
        offset % 4 != 0
            ? 0
            : offset + bytes == data.bytes() ? BufferMemory.roundUp(bytes, 4) : bytes & ~3;
    if (words > 0) {
      data.transfers.device.batch.makeRoom(Batch.COMMAND_COST);
      Wgpu.COMMAND_ENCODER_CLEAR_BUFFER.call(
          data.transfers.device.batch.encoder(), data.memory.handle, offset, words);
      data.memory.written(words >= data.bytes());
    }
    if (words < bytes) {
      data.write(
          offset + words,
          new HostData().of(MemorySegment.ofArray(new byte[(int) (bytes - words)])));
    }
  }
}
