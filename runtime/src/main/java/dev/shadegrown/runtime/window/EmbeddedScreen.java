package dev.shadegrown.runtime.window;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.runtime.resource.TextureTransfer;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.transfer.Readback;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.Calls;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * A component of a UI toolkit, which takes its frames as arrays of ints. Two arrays take turns: the
 * toolkit shows one while the next frame is read into the other, in the background.
 */
public final class EmbeddedScreen implements Screen {
  /** A frame that has been read, as premultiplied {@code 0xAARRGGBB}. */
  public record Picture(int[] argb, int width, int height, boolean transparent) {}

  private static final int OPAQUE = 0xFF000000;

  private final Transfers transfers;
  private @Nullable FrameState state;
  private boolean transparent;
  private int[] shown = {};
  private int[] spare = {};

  private @Nullable CompletableFuture<Picture> pending;

  public EmbeddedScreen(Transfers transfers) {
    this.transfers = transfers;
  }

  /** Says what the next frame starts from, and whether its alpha counts. */
  public void prepare(FrameState next, boolean keepsAlpha) {
    state = next;
    transparent = keepsAlpha;
  }

  /** Whether a frame is on its way. */
  public boolean isBusy() {
    return pending != null;
  }

  /** Returns the frame that has arrived, or throws what its work threw; null if none has. */
  public @Nullable Picture take() {
    CompletableFuture<Picture> read = pending;
    if (read == null || !read.isDone()) {
      return null;
    }
    pending = null;
    try {
      Picture picture = read.join();
      spare = shown;
      shown = picture.argb;
      return picture;
    } catch (CompletionException failed) {
      throw Calls.unchecked(requireNonNullElse(failed.getCause(), failed));
    }
  }

  @Override
  public @Nullable FrameState next(long index) {
    return state;
  }

  @Override
  public void present(TextureView frame) {
    try (var _ = transfers.device.lock()) {
      TextureTransfer transfer = new TextureTransfer(frame, frame.whole());
      if (spare.length != frame.width() * frame.height()) {
        spare = new int[frame.width() * frame.height()];
      }
      Picture picture = new Picture(spare, frame.width(), frame.height(), transparent);
      Readback<Picture> read = transfers.<Picture>startRead().yielding(() -> picture);
      transfer.download(
          read, (first, count, bytes, stride) -> copy(bytes, stride, picture, first, count));
      transfers.device.batch.submit();
      pending = transfers.later(read);
    }
  }

  /** Puts rows of RGBA bytes in the order of an int's ARGB. */
  private static void copy(ByteBuffer bytes, int stride, Picture into, int firstRow, int rows) {
    MemorySegment source = MemorySegment.ofBuffer(bytes);
    int[] argb = into.argb;
    int alpha = into.transparent ? 0 : OPAQUE;
    for (int row = 0; row < rows; row++) {
      int start = (firstRow + row) * into.width;
      MemorySegment.copy(source, JAVA_INT_UNALIGNED, (long) row * stride, argb, start, into.width);
      for (int i = start; i < start + into.width; i++) {
        int abgr = argb[i];
        argb[i] = alpha | (abgr & 0xFF00FF00) | ((abgr & 0xFF) << 16) | ((abgr >> 16) & 0xFF);
      }
    }
  }

  @Override
  public void close() {}

  /** The toolkit's layout decides the size. */
  @Override
  public void resize(int width, int height) {}

  @Override
  public void stop() {}
}
