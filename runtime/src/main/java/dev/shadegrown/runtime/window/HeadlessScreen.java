package dev.shadegrown.runtime.window;

import dev.shadegrown.runtime.resource.TextureView;
import org.jspecify.annotations.Nullable;

/** No screen at all: a fixed number of frames on a fixed clock, so that every run is the same. */
public final class HeadlessScreen implements Screen {
  private static final double FRAMES_A_SECOND = 60;

  private final int frames;
  private int width;
  private int height;
  private volatile boolean stopped;

  public HeadlessScreen(int width, int height, int frames) {
    this.width = width;
    this.height = height;
    this.frames = frames;
  }

  @Override
  public @Nullable FrameState next(long index) {
    return stopped || index >= frames
        ? null
        : new FrameState(width, height, 1, index / FRAMES_A_SECOND, Input.NONE);
  }

  @Override
  public void present(TextureView picture) {}

  @Override
  public void resize(int width, int height) {
    this.width = width;
    this.height = height;
  }

  @Override
  public void stop() {
    stopped = true;
  }

  @Override
  public void close() {}
}
