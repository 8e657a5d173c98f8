package dev.shadegrown.runtime;

import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.render.Bundle;
import dev.shadegrown.runtime.transfer.Transfers;
import java.util.function.Consumer;

/**
 * Draws that were recorded once, to be replayed cheaply by {@link RenderPass#draw(RenderBundle)} in
 * any pass that suits them. Their plain values and their choice of resources are fixed; the
 * contents of buffers and textures may go on changing.
 */
public final class RenderBundle implements AutoCloseable {
  /** Takes the draws of a bundle while its lambda runs. */
  static final class Recorder implements DrawList {
    private final LogicalDevice device;
    private final Bundle.Builder builder;
    private boolean ended;

    private Recorder(Transfers transfers) {
      device = transfers.device;
      builder = new Bundle.Builder(transfers);
    }

    @Override
    public void draw(Draw draw) {
      try (var _ = device.lock()) {
        if (ended) {
          throw new IllegalStateException(
              "this bundle is complete; draw inside the lambda that gpu.bundle calls");
        }
        builder.add(draw.take());
      }
    }
  }

  final Bundle bundle;

  private RenderBundle(Bundle bundle) {
    this.bundle = bundle;
  }

  /** Call it without the lock. */
  static RenderBundle record(Transfers transfers, Consumer<DrawList> body) {
    Recorder recorder = new Recorder(transfers);
    body.accept(recorder);
    try (var _ = transfers.device.lock()) {
      recorder.ended = true;
      transfers.device.makeRoom();
      return new RenderBundle(new Bundle(recorder.builder));
    }
  }

  /** Frees it, once the work already asked for is done. Closing again does nothing. */
  @Override
  public void close() {
    bundle.close();
  }
}
