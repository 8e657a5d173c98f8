package dev.shadegrown.runtime;

import org.jspecify.annotations.Nullable;

/** No screen at all: a fixed number of frames on a fixed clock, so that every run is the same. */
final class HeadlessScreen implements Screen {
  private static final double FRAMES_A_SECOND = 60;

  private final int frames;
  private int width;
  private int height;
  private volatile boolean stopped;

  HeadlessScreen(int width, int height, int frames) {
    this.width = width;
    this.height = height;
    this.frames = frames;
  }

  @Override
  public @Nullable Moment next(long index) {
    return stopped || index >= frames
        ? null
        : new Moment(width, height, 1, index / FRAMES_A_SECOND, Input.NONE);
  }

  @Override
  public void present(GpuTexture<?> picture) {}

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
