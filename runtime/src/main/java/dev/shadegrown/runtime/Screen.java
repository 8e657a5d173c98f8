package dev.shadegrown.runtime;

import org.jspecify.annotations.Nullable;

/** Where a {@link Window}'s frames go, and where its size, time and input come from. */
sealed interface Screen permits GlfwScreen, HeadlessScreen {
  /** What a frame starts from. Its size is in pixels, and never zero. */
  record Moment(int width, int height, float scale, double seconds, Input input) {}

  /** Waits until frame {@code index} can be drawn. Returns null if there is to be none. */
  @Nullable Moment next(long index);

  /** Shows a finished frame. */
  void present(GpuTexture<?> picture);

  /** Throws unless this thread may call. */
  default void checkThread() {}

  void resize(int width, int height);

  default void title(String title) {}

  default void vsync(boolean on) {}

  default void captureMouse(boolean on) {}

  /** Ends the wait of {@link #next}, and all later ones. Any thread may call it. */
  void stop();

  void close();
}
